"""What a page's tags (ISO 32000, 14.8) say of its lines, where they can be believed."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from lembar.pdf.document.document import Document
from lembar.pdf.document.struct_tree.element_links import links_of, peek
from lembar.pdf.document.struct_tree.parent_tree import read_parent_tree
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.words import Line, Word
from lembar.pdf.syntax.objects import (
    Dictionary,
    Reference,
    as_array,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_text,
    reference_to,
)

_INLINE = frozenset(
    f"/{role}"
    for role in [
        "Span",
        "Link",
        "Reference",
        "Quote",
        "Code",
        "Formula",
        "Em",
        "Strong",
        "Sub",
        "Annot",
        "Form",
        "Lbl",
        "LBody",
        "NonStruct",
    ]
)
_GROUPS = ("/Document", "/Part", "/Art", "/Sect", "/Div")
"""Any element in one of these is a block."""
_DEEPEST = 60
_ELEMENTS_REMEMBERED = 4096
_LONGEST_ROLE_CHAIN = 4
_HOLDERS = ("/LI", "/Caption", "/TOCI", "/Note")
"""A paragraph in one of these has its role."""


class Tag(NamedTuple):
    """Elements go by their object numbers, and direct ones by negative numbers."""

    block: int = 0
    role: str = ""
    path: tuple[int, ...] = ()
    """Its place among its parent's kids, and so on up. It sorts in reading order."""
    list_depth: int = 0
    table: int = 0
    row: int = 0
    cell: int = 0
    is_code: bool = False
    is_formula: bool = False
    """Such an element may be a block, or lie in one."""


class PageTags:
    def __init__(self, tags: "Tags", owners: list[Any]) -> None:
        self._tags, self._owners = tags, owners
        self._by_mcid: dict[int | None, Tag | None] = {}

    def __bool__(self) -> bool:
        return bool(self._owners)

    def of_word(self, word: Word) -> Tag | None:
        marking = word.text_run.marking
        if marking.is_artifact:
            return None
        if (mcid := marking.mcid) not in self._by_mcid:
            is_owned = mcid is not None and 0 <= mcid < len(self._owners)
            self._by_mcid[mcid] = self._tags.tag_of(self._owners[mcid or 0]) if is_owned else None
        return self._by_mcid[mcid]

    def of_line(self, line: Line) -> Tag | None:
        return self.of_word(line.words[len(line.words) // 2]) if self._owners else None


class _Element:
    """What is kept of a structure element. It holds its `entry`, whose `id` may be its identity."""

    __slots__ = ("_entry", "_only_kid", "_places", "tag")

    def __init__(self, entry: object, tag: Tag | None, only_kid: int | None) -> None:
        self._entry, self.tag, self._only_kid = entry, tag, only_kid
        self._places: dict[int | None, int] | None = None

    def place_of(self, kid: int) -> int:
        if kid == self._only_kid:
            return 0
        if self._places is None:
            kids = enumerate(as_list(as_dict(peek(self._entry)).get("/K")))
            self._places = {getattr(it, "number", None): place for place, it in kids}
        return self._places.get(kid, 0)


class Tags:
    """A long document has elements by the ten thousand, so it keeps none of them parsed."""

    def __init__(self, document: Document) -> None:
        self._root = as_dict(document.catalog.get("/StructTreeRoot"))
        self._roles = as_dict(self._root.get("/RoleMap"))
        self._elements: dict[int, _Element] = {}
        self._latest_owners: tuple[int, list[Any]] = (-1, [])

    @cached_property
    def _parent_tree(self) -> dict[int, Any]:
        return read_parent_tree(self._root.get("/ParentTree"))

    def on(self, page: Dictionary, lines: list[Line]) -> PageTags:
        """Empty, unless they are sound."""
        tags = PageTags(self, self._owners_on(page))
        return tags if tags and _are_sound(tags, lines) else PageTags(self, [])

    def alternative_texts(self, page: Dictionary, mcids: Iterable[int | None]) -> list[str]:
        """Those of the elements that own the marked content (14.9.3), or else of their parents."""
        owners = self._owners_on(page)
        own = [as_dict(owners[it]) for it in mcids if it is not None and 0 <= it < len(owners)]
        texts = (as_text(it.get("/Alt") or as_dict(it.get("/P")).get("/Alt")) for it in own)
        return list(dict.fromkeys(filter(None, (it.strip("\0 ") for it in texts))))

    def _owners_on(self, page: Dictionary) -> list[Any]:
        key = as_int(page.get("/StructParents"), -1) if self._root else -1
        if key != self._latest_owners[0]:
            self._latest_owners = (
                key,
                as_array(peek(self._parent_tree.get(key))) if key >= 0 else [],
            )
        return self._latest_owners[1]

    def tag_of(self, entry: object) -> Tag | None:
        if len(self._elements) > _ELEMENTS_REMEMBERED:
            self._elements.clear()
        return self._element(entry, _DEEPEST).tag

    def _element(self, entry: object, depth_left: int) -> _Element:
        reference = entry if type(entry) is Reference else reference_to(entry)
        identity = reference.number if reference else -id(entry)
        if known := self._elements.get(identity):
            return known
        (role, parent, kid), tag = links_of(entry), None
        if role is not None and depth_left:
            tag = self._tag(identity, self._standard(role), self._element(parent, depth_left - 1))
        element = self._elements[identity] = _Element(entry, tag, kid)
        return element

    def _tag(self, identity: int, role: str, parent: _Element) -> Tag:
        outer = parent.tag or Tag()
        block, block_role, path, list_depth, table, row, cell, is_code, is_formula = outer
        if role not in _INLINE or not block or block_role in _GROUPS:
            block, path = identity, (*path, parent.place_of(identity))
            block_role = block_role if role == "/P" and block_role in _HOLDERS else role
        if role in ("/Code", "/Formula"):
            is_code, is_formula = role == "/Code", role == "/Formula"
        return Tag(
            block,
            block_role,
            path,
            list_depth + (role == "/L"),
            identity if role == "/Table" else table,
            identity if role == "/TR" else row,
            identity if role in ("/TD", "/TH") else cell,
            is_code,
            is_formula,
        )

    def _standard(self, role: str) -> str:
        for _step in range(_LONGEST_ROLE_CHAIN):
            if role not in self._roles:
                break
            role = as_name(self._roles.get(role)) or role
        return role


def _are_sound(tags: PageTags, lines: list[Line]) -> bool:
    """Careless programs tag only some of the text, or each line as a paragraph."""
    content = [it for it in lines if not it.words[0].text_run.marking.is_artifact]
    tagged = [(line, tag) for line in content if (tag := tags.of_line(line))]
    if sum(len(it.text) for it, _tag in tagged) < LAYOUT.least_tagged * sum(
        len(it.text) for it in content
    ):
        return False
    tagged.sort(key=lambda pair: pair[0].order)
    breaks = [
        len(last.text) > LAYOUT.shortest_broken_tag
        and line.text[0].islower()
        and not ends_a_sentence(last.text)
        for (last, one), (line, other) in pairwise(tagged)
        if one.block != other.block and line.baseline > last.baseline + 1
    ]
    return sum(breaks) <= max(1, LAYOUT.most_broken_tags * len(breaks))
