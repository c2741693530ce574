"""Before 3.11.5, and so in Debian 12, `re` goes on from the wrong place after `(?:ab)*+`.

It keeps what the repeat's last, failed turn has consumed. `(?>ab)*+` means the same, and is right.
"""

import importlib
import pkgutil
import re
from re import _parser

import lembar


def parts_of(value):
    if isinstance(value, _parser.SubPattern):
        return [value]
    return (
        [it for item in value for it in parts_of(item)] if isinstance(value, tuple | list) else []
    )


def members_of(value):
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, tuple | list) else [value]


def is_safe(nodes):
    safe_bodies = [["ATOMIC_GROUP"], ["LITERAL"], ["NOT_LITERAL"], ["IN"], ["ANY"]]
    return all(
        all(map(is_safe, parts_of(value)))
        and (kind.name != "POSSESSIVE_REPEAT" or [it.name for it, _ in value[2]] in safe_bodies)
        for kind, value in nodes
    )


def test_the_check_tells_them_apart():
    sources = ["(?:ab)*+", "(x|(?:a|b+c)?+)", "(?>ab)*+", "[ab]*+(?:ab)*"]
    assert [is_safe(_parser.parse(it)) for it in sources] == [False, False, True, True]


def test_each_possessive_group_is_atomic():
    names = [it.name for it in pkgutil.walk_packages(lembar.__path__, "lembar.")]
    modules = [importlib.import_module(it) for it in names if not re.search("browser|__main__", it)]
    unsafe = [
        f"{module.__name__}.{name}"
        for module in modules
        for name, value in vars(module).items()
        for it in members_of(value)
        if isinstance(it, re.Pattern) and not is_safe(_parser.parse(it.pattern, it.flags))
    ]
    assert unsafe == []
