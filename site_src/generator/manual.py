"""Writes docs/tools.md from the tool declarations: `make generated`."""

from .reference import tool_sections
from .settings import PROJECT

MANUAL = PROJECT / "docs/tools.md"
INTRODUCTION = """# Tools

<!-- Generated from the tool declarations by `make generated`. Do not edit. -->

Each tool has a page for people, and the same name and options for agents. Every tool also takes
`files` and `confirm`: see [Agents](agents.md). What only the person can give, such as a password
or the place of a signature, is in no schema and is not listed here.
"""


def manual_text() -> str:
    return f"{INTRODUCTION}\n{tool_sections()}\n"


if __name__ == "__main__":
    MANUAL.write_text(manual_text(), "utf-8")
