"""What a page's tags (ISO 32000, 14.8) say of its lines, where they can be believed."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from lembar.pdf.document.document import Document
from lembar.pdf.document.struct_tree.parent_tree import read_parent_tree
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.words import Line, Word
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_text,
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
_LONGEST_ROLE_CHAIN = 4
_HOLDERS = ("/LI", "/Caption", "/TOCI", "/Note")
"""A paragraph in one of these has its role."""


class Tag(NamedTuple):
    """Elements go by their `id`."""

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
        self._known: dict[int, Tag] = {}
        self._by_mcid: dict[int, Tag | None] = {}

    def __bool__(self) -> bool:
        return bool(self._owners)

    def of_word(self, word: Word) -> Tag | None:
        marking = word.text_run.marking
        number = marking.mcid
        if number is None or marking.is_artifact or not 0 <= number < len(self._owners):
            return None
        if number not in self._by_mcid:
            self._by_mcid[number] = self._of_element(as_dict(self._owners[number]), _DEEPEST)
        return self._by_mcid[number]

    def of_line(self, line: Line) -> Tag | None:
        return self.of_word(line.words[len(line.words) // 2]) if self._owners else None

    def _of_element(self, element: Dictionary, depth_left: int) -> Tag | None:
        if "/S" not in element or not depth_left:
            return None
        if id(element) not in self._known:
            parent, role = as_dict(element.get("/P")), self._tags.role_of(element)
            tag = self._of_element(parent, depth_left - 1) or Tag()
            if role not in _INLINE or not tag.block or tag.role in _GROUPS:
                path = (*tag.path, self._tags.place_of(element, parent))
                own_role = tag.role if role == "/P" and tag.role in _HOLDERS else role
                tag = tag._replace(block=id(element), role=own_role, path=path)
            if role in ("/Code", "/Formula"):
                tag = tag._replace(is_code=role == "/Code", is_formula=role == "/Formula")
            elif role == "/L":
                tag = tag._replace(list_depth=tag.list_depth + 1)
            elif part := {"/Table": "table", "/TR": "row", "/TD": "cell", "/TH": "cell"}.get(role):
                tag = tag._replace(**{part: id(element)})  # type: ignore[arg-type]
            self._known[id(element)] = tag
        return self._known[id(element)]


class Tags:
    def __init__(self, document: Document) -> None:
        self._root = as_dict(document.catalog.get("/StructTreeRoot"))
        self._roles = as_dict(self._root.get("/RoleMap"))
        self._places: dict[int, dict[object, int]] = {}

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
        return as_array(self._parent_tree.get(key)) if key >= 0 else []

    def role_of(self, element: Dictionary) -> str:
        role = as_name(element.get("/S"))
        for _step in range(_LONGEST_ROLE_CHAIN):
            if role not in self._roles:
                break
            role = as_name(self._roles.get(role)) or role
        return role

    def place_of(self, element: Dictionary, parent: Dictionary) -> int:
        if id(parent) not in self._places:
            kids = as_list(parent.get("/K"))
            self._places[id(parent)] = {getattr(it, "number", None): n for n, it in enumerate(kids)}
        return self._places[id(parent)].get(element.reference and element.reference.number, 0)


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
