"""CommonMark with GitHub's tables, task lists and footnotes, parsed so that no text is dropped."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine, table
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin

from lembar.base.errors import TooLarge
from lembar.base.messages import _

_DEEPEST = 100
"""The parser drops what lies deeper. A list takes two levels, and a quotation one."""


def syntax_tree(text: str) -> SyntaxTreeNode:
    """The definitions of links and of footnotes stay in it, where they were typed."""
    kept = {"inline_definitions": True, "store_labels": True}
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST, "tasklists": True, **kept})
    parser.block.ruler.at("table", _table_with_every_cell, {"alt": ["paragraph", "reference"]})
    # Pandoc's ^[inline notes] stay text, as ^[a-z] is as often a pattern.
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    tokens = parser.enable(["table", "strikethrough"]).parse(text)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise TooLarge(_("Lists or quotations lie too deep inside each other. Indent them less."))
    return SyntaxTreeNode(tokens)


def _table_with_every_cell(state: StateBlock, start: int, end: int, is_trial: bool) -> bool:
    """The library's own rule cuts each row to the header's length."""
    first = len(state.tokens)
    if not table(state, start, end, is_trial):
        return False
    tokens: list[Token] = []
    unread: list[str] = []
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            unread = escapedSplit(getLine(state, token.map[0]).strip().removeprefix("|"))
        elif token.type == "inline":
            del unread[:1]
        elif token.type == "tr_close":
            while unread and not unread[-1].strip():
                unread.pop()
            tokens += [it for cell in unread for it in _cell_tokens(cell.strip())]
        tokens.append(token)
    state.tokens[first:] = tokens
    return True


def _cell_tokens(text: str) -> list[Token]:
    content = Token("inline", "", 0, content=text, children=[])
    return [Token("td_open", "td", 1), content, Token("td_close", "td", -1)]
