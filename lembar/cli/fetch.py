"""`lembar fetch`: gets the rarer fonts and OCR data ahead of time, or lists them."""

import argparse
import sys

from lembar.base.errors import LembarError
from lembar.base.ocr_languages import INCLUDED_LANGUAGES, LANGUAGE_LABELS
from lembar.hosts.native.fetching import is_fetched, short_name
from lembar.hosts.native.packages import PROJECT, own_folder, package_folder
from lembar.hosts.native.registry import Package, locked_packages

_PURPOSES: dict[str, str] = {
    "noto-sans-sc": "Chinese text",
    "noto-sans-jp": "Japanese text",
    "noto-sans-kr": "Korean text",
    "pdfjs-dist": "PDF/A, and a form's calculations",
    **{str(code): f"OCR in {label}" for code, label in LANGUAGE_LABELS.items()},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(usage_error=parser.error)
    parser.epilog = (
        "With no name, they are listed. "
        "They come from your npm registry, into ~/.cache/lembar or under XDG_CACHE_HOME."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as eng or noto-sans-jp")
    parser.add_argument("--all", action="store_true", help="get all that is missing")


def run(arguments: argparse.Namespace) -> int:
    packages = {short_name(it): it for it in locked_packages(PROJECT).values()}
    listed = [name for name, it in packages.items() if it.is_rare or not own_folder(it.name)]
    if unknown := [
        name for name in arguments.names if name not in (*packages, *INCLUDED_LANGUAGES)
    ]:
        arguments.usage_error(f"there is no {unknown[0]}. Choose from {', '.join(listed)}")

    asked = listed if arguments.all else arguments.names
    for name in asked or listed:
        if name in INCLUDED_LANGUAGES:
            print(f"{name:22}{'installed':11}{_PURPOSES[name]}")
            continue
        try:
            if asked:
                package_folder(packages[name].name)
        except LembarError as error:
            print(f"lembar: {error}", file=sys.stderr)
            return 1
        print(f"{name:22}{_state(packages[name]):11}{_PURPOSES.get(name, 'A font')}", flush=True)
    return 0


def _state(package: Package) -> str:
    if own_folder(package.name):
        return "installed"
    return "fetched" if is_fetched(package) else "missing"
