"""Pictures, shapes, text boxes and groups of them: in the line, or anchored to the page (20.4)."""

from typing import TYPE_CHECKING

from lembar.office.artwork.drawingml import blip_fill, preset_geometry, shape_properties
from lembar.office.artwork.drawings import Drawing, Picture
from lembar.office.package import DRAWING, emus, escaped, link_target
from lembar.office.word.markup.elements import WORD_2010, when
from lembar.office.word.plan import Graphic, TextBox, paragraphs_in_flow
from lembar.office.word.stacking import closed, stacked
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.reading.extent import Extent, around

if TYPE_CHECKING:
    from lembar.office.word.markup.stories import Story

_QUARTER_TURNS = {90: "vert", 270: "vert270"}
_UNITS_PER_DEGREE = 60_000


def inline(graphic: Graphic, story: "Story") -> str:
    distances = " ".join(f'dist{side}="0"' for side in "TBLR")
    return (
        f"<w:drawing><wp:inline {distances}>{_framed(graphic, '', story)}</wp:inline></w:drawing>"
    )


def anchored(graphic: Graphic, story: "Story") -> str:
    """Each lies over those that were written before it."""
    distance = emus(graphic.wrap_distance or 0)
    is_wrapped = graphic.wrap_distance is not None
    wrap = '<wp:wrapSquare wrapText="largest"/>' if is_wrapped else "<wp:wrapNone/>"
    places = "".join(
        f'<wp:position{axis} relativeFrom="page"><wp:posOffset>{emus(offset)}</wp:posOffset>'
        f"</wp:position{axis}>"
        for axis, offset in (("H", graphic.left), ("V", graphic.top))
    )
    return (
        f'<w:r><w:drawing><wp:anchor distT="0" distB="0" distL="{distance}" distR="{distance}" '
        f'simplePos="0" relativeHeight="{next(story.shared.identifiers)}" '
        f'behindDoc="{int(graphic.is_behind_text)}" locked="0" layoutInCell="0" allowOverlap="1">'
        f'<wp:simplePos x="0" y="0"/>{places}{_framed(graphic, wrap, story)}</wp:anchor>'
        "</w:drawing></w:r>"
    )


def _framed(graphic: Graphic, wrap: str, story: "Story") -> str:
    first, box = graphic.parts[0], around(graphic.parts)
    to_corner = Matrix.translation(-box.left, -box.top)
    if len(graphic.parts) > 1:
        kind, name = f"{WORD_2010}Group", "Figure"
        place = f'<a:off x="0" y="0"/><a:ext {_size(graphic)}/>'
        inner = place.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
        parts = "".join([_part(it, to_corner, story, is_in_group=True) for it in graphic.parts])
        content = (
            f"<wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm>{place}{inner}</a:xfrm></wpg:grpSpPr>"
            f"{parts}</wpg:wgp>"
        )
    else:
        kind = f"{DRAWING}/picture" if isinstance(first, Picture) else f"{WORD_2010}Shape"
        name, content = _name_of(first), _part(first, to_corner, story, is_in_group=False)
    identity, target = _identity(name, graphic.description, story), link_target(graphic.link)
    click = f'<a:hlinkClick r:id="{story.links.add("hyperlink", target)}"/>' if target else ""
    return (
        f"<wp:extent {_size(graphic)}/>{wrap}<wp:docPr {identity}>{click}</wp:docPr>"
        f'<a:graphic><a:graphicData uri="{kind}">{content}</a:graphicData></a:graphic>'
    )


def _part(part: Drawing | TextBox, to_corner: Matrix, story: "Story", *, is_in_group: bool) -> str:
    identity = _identity(
        _name_of(part), part.description if isinstance(part, Drawing) else "", story
    )
    named = when(is_in_group, f"<wps:cNvPr {identity}/>")
    if isinstance(part, TextBox):
        box = _text_box(part, to_corner, story, may_grow=not is_in_group)
        return f"<wps:wsp>{named}{box}</wps:wsp>"
    properties = shape_properties(part, at_origin=False, placing=to_corner)
    if not isinstance(part, Picture):
        shape = f"<wps:cNvSpPr/><wps:spPr>{properties}</wps:spPr><wps:bodyPr/>"
        return f"<wps:wsp>{named}{shape}</wps:wsp>"
    relationship = story.links.add(
        "image", story.shared.package.add_picture(part.data, part.extension)
    )
    return (
        f"<pic:pic><pic:nvPicPr><pic:cNvPr {identity}/><pic:cNvPicPr/></pic:nvPicPr>"
        f"<pic:blipFill>{blip_fill(part, relationship)}</pic:blipFill>"
        f"<pic:spPr>{properties}</pic:spPr></pic:pic>"
    )


def _text_box(box: TextBox, to_corner: Matrix, story: "Story", *, may_grow: bool) -> str:
    """For a quarter turn, Word wants the box as it is seen, and turns only the text."""
    direction = _QUARTER_TURNS.get(round(box.degrees), "horz")
    turn = round(_UNITS_PER_DEGREE * box.degrees) if direction == "horz" else 0
    x, y = to_corner.point(box.left, box.top)
    story.shared.numbering.survey(paragraphs_in_flow(box.items))
    content = story.xml(closed(stacked(box.items, box.room, box.room.top), box.room, box.room.top))
    is_field = any(it.control for it in paragraphs_in_flow(box.items))
    fitting = "spAutoFit" if may_grow and not (box.degrees or is_field) else "noAutofit"
    return (
        f'<wps:cNvSpPr txBox="1"/><wps:spPr><a:xfrm rot="{turn}">'
        f'<a:off x="{emus(x)}" y="{emus(y)}"/><a:ext {_size(box)}/></a:xfrm>'
        f"{preset_geometry('rect')}<a:noFill/><a:ln><a:noFill/></a:ln></wps:spPr>"
        f"<wps:txbx><w:txbxContent>{content}</w:txbxContent></wps:txbx>"
        f'<wps:bodyPr vert="{direction}" wrap="square" lIns="0" tIns="0" rIns="0" bIns="0">'
        f"<a:{fitting}/></wps:bodyPr>"
    )


def _name_of(part: Drawing | TextBox) -> str:
    return "Text Box" if isinstance(part, TextBox) else type(part).__name__


def _identity(name: str, description: str, story: "Story") -> str:
    number = next(story.shared.identifiers)
    return f'id="{number}" name="{name} {number}"' + when(
        description, f' descr="{escaped(description)}"'
    )


def _size(box: Extent) -> str:
    return f'cx="{emus(box.width)}" cy="{emus(box.height)}"'
