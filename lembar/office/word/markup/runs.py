"""A paragraph's content (17.3.2): runs, in their links, fields, comments and content controls."""

import re
from itertools import groupby
from typing import TYPE_CHECKING

from lembar.office.package import escaped, link_target
from lembar.office.word.markup.elements import when, wrapped
from lembar.office.word.plan import SOFT_HYPHEN, Destination, FormControl, ParagraphPlan, Run
from lembar.pdf.reading.scripts import RIGHT_TO_LEFT

if TYPE_CHECKING:
    from lembar.office.word.markup.stories import Story

_DIRECTED = re.compile(
    f"({RIGHT_TO_LEFT.pattern}+(?:[\\W\\d]+{RIGHT_TO_LEFT.pattern}+)*[^\\w\\t]*)"
)
_TEXT = '<w:t xml:space="preserve">'
_ELEMENTS = {"\t": "<w:tab/>", "\n": "<w:br/>", SOFT_HYPHEN: "<w:softHyphen/>"}
_LONGEST_NAME, _LONGEST_CHOICE = 64, 255
"""Word's limits."""
_TICK_FONT = "Segoe UI Symbol"


def content_of(plan: ParagraphPlan, style: str, story: "Story") -> str:
    """`style` is that of the paragraph that it is, or goes on from."""
    references = story.shared.references
    pieces = []
    for link, runs in groupby(plan.runs, lambda it: it.link):
        xml = "".join([_commented(it, style, story) for it in runs])
        pieces.append(_linked(xml, link, story) if link and not plan.control else xml)
    content = "".join(pieces)
    if plan.control:
        return _controlled(content, plan.control, next(story.shared.identifiers))
    if instruction := references.openings.get(plan):
        content = _field_start(instruction) + content
    return content + when(plan in references.closings, _field_mark("end"))


def field(instruction: str, result: str, look: str) -> str:
    return _field_start(instruction, look) + text_runs(result, look) + _field_mark("end", look)


def text_runs(text: str, look: str) -> str:
    runs = []
    for at, piece in enumerate([text] if text.isascii() else _DIRECTED.split(text)):
        if piece:
            typed = escaped(piece)
            for character, element in _ELEMENTS.items():
                if character in typed:
                    typed = typed.replace(character, f"</w:t>{element}{_TEXT}")
            content = f"{_TEXT}{typed}</w:t>".replace(f"{_TEXT}</w:t>", "")
            runs.append(f"<w:r>{wrapped('rPr', look + when(at % 2, '<w:rtl/>'))}{content}</w:r>")
    return "".join(runs)


def _commented(run: Run, style: str, story: "Story") -> str:
    xml = _run(run, style, story)
    return story.shared.comments.around(run, xml) if run.comments else xml


def _run(run: Run, style: str, story: "Story") -> str:
    look = story.shared.styles.run_properties(style, run.format)
    if run.footnote:
        return story.shared.footnotes.call(run.text.strip(), run.footnote, look)
    xml = text_runs(run.text, look) or f"<w:r>{wrapped('rPr', look)}</w:r>"
    if not run.is_page_number:
        return xml
    instruction = "PAGE"
    if isinstance(run.link, Destination) and style.startswith("TOC"):
        instruction = f"PAGEREF {story.shared.references.name_of(run.link)} \\h"
    return f'<w:fldSimple w:instr="{instruction}">{xml}</w:fldSimple>'


def _linked(xml: str, link: str | Destination, story: "Story") -> str:
    if isinstance(link, Destination):
        return (
            f'<w:hyperlink w:anchor="{story.shared.references.name_of(link)}">{xml}</w:hyperlink>'
        )
    if target := link_target(link):
        return f'<w:hyperlink r:id="{story.links.add("hyperlink", target)}">{xml}</w:hyperlink>'
    story.shared.has_dropped_link = True
    return xml


def _field_start(instruction: str, look: str = "") -> str:
    told = f'<w:instrText xml:space="preserve"> {escaped(instruction)} </w:instrText>'
    return (
        f"{_field_mark('begin', look)}<w:r>{wrapped('rPr', look)}{told}</w:r>"
        f"{_field_mark('separate', look)}"
    )


def _field_mark(kind: str, look: str = "") -> str:
    return f'<w:r>{wrapped("rPr", look)}<w:fldChar w:fldCharType="{kind}"/></w:r>'


def _controlled(content: str, control: FormControl, identifier: int) -> str:
    if control.kind == "check":
        kind = (
            f'<w14:checkbox><w14:checked w14:val="{int(control.is_checked)}"/>'
            f'<w14:checkedState w14:val="2612" w14:font="{_TICK_FONT}"/>'
            f'<w14:uncheckedState w14:val="2610" w14:font="{_TICK_FONT}"/></w14:checkbox>'
        )
    elif control.kind == "text":
        kind = f'<w:text w:multiLine="{int(control.is_multiline or "<w:br/>" in content)}"/>'
    else:
        shown = {
            it[:_LONGEST_CHOICE]: value[:_LONGEST_CHOICE]
            for value, it in control.choices
            if it.strip()
        }
        choices = "".join(
            f'<w:listItem w:displayText="{escaped(text)}" w:value="{escaped(value or text)}"/>'
            for text, value in shown.items()
        )
        tag = "comboBox" if control.kind == "combo" else "dropDownList"
        kind = f"<w:{tag}>{choices}</w:{tag}>"
    return (
        f'<w:sdt><w:sdtPr><w:alias w:val="{escaped(control.title[:_LONGEST_NAME])}"/>'
        f'<w:tag w:val="{escaped(control.name[-_LONGEST_NAME:])}"/><w:id w:val="{identifier}"/>'
        f"{kind}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"
    )
