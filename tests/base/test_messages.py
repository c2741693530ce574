import ast
from pathlib import Path

import tools
from lembar.base.messages import Public, UserText, _, ngettext

SOURCES = sorted(Path(tools.__file__).parent.rglob("*.py"))


def test_plain_text_in_a_blank_is_for_the_person_alone():
    message = _("{a} {b} {c} {d}", a="From a document", b=UserText("abc"), c=Public("1-3"), d=4)
    blanks = message.as_data()["placeholders"]
    assert [blanks[name]["audience"] for name in "abc"] == ["person", "author", "anyone"]
    assert str(message) == "From a document abc 1-3 4"


def test_the_count_picks_the_form():
    forms = [str(ngettext("{count} page", "{count} pages", count)) for count in (1, 2)]
    assert forms == ["1 page", "2 pages"]


def test_every_template_is_a_literal_so_that_messages_are_a_closed_set():
    templates_taken = {"_": 1, "Message": 1, "ngettext": 2}
    computed = [
        f"{source.name}:{node.lineno}"
        for source in SOURCES
        if source.name != "messages.py"
        for node in ast.walk(ast.parse(source.read_text()))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        for template in node.args[: templates_taken.get(node.func.id, 0)]
        if not isinstance(template, ast.Constant)
    ]
    assert computed == []
