"""Pictures and text boxes: in the line, with text flowing round them, or behind it."""

from typing import Literal

from lembar.office.package import DRAWING, emus, escaped, hex_colour
from lembar.office.word.markup import WORD_2010
from lembar.pdf.content.colours import Rgb
from lembar.pdf.reading.extent import Extent

_RECTANGLE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
_QUARTER_TURNS = {90: "vert", 270: "vert270"}
_UNITS_PER_DEGREE = 60_000

Anchor = Literal["page", "behind_paragraph", "beside_paragraph"]
"""What a drawing is placed from. Text flows round only the last, and runs over the others."""


def inline(number: int, graphic: str, box: Extent, description: str) -> str:
    return (
        f"<w:r><w:drawing><wp:inline>{_framed(number, graphic, box, '', description)}</wp:inline>"
        "</w:drawing></w:r>"
    )


def floating(number: int, graphic: str, box: Extent, anchor: Anchor, description: str = "") -> str:
    behind, is_on_page = anchor != "beside_paragraph", anchor == "page"
    across, down = ("page", "page") if is_on_page else ("column", "paragraph")
    wrap = "<wp:wrapNone/>" if behind else '<wp:wrapSquare wrapText="bothSides"/>'
    return (
        f'<w:r><w:drawing><wp:anchor distL="{emus(4)}" distR="{emus(4)}" simplePos="0" '
        f'relativeHeight="{number}" behindDoc="{int(behind)}" locked="0" '
        f'layoutInCell="{int(not is_on_page)}" '
        'allowOverlap="1"><wp:simplePos x="0" y="0"/>'
        f'<wp:positionH relativeFrom="{across}"><wp:posOffset>{emus(box.left)}</wp:posOffset>'
        f'</wp:positionH><wp:positionV relativeFrom="{down}"><wp:posOffset>{emus(box.top)}'
        f"</wp:posOffset></wp:positionV>{_framed(number, graphic, box, wrap, description)}"
        "</wp:anchor></w:drawing></w:r>"
    )


def picture(relationship: str, box: Extent, labels: str = "") -> str:
    """With labels, which are text boxes placed from its corner, it is a group."""
    place = _place(Extent(0, 0, box.width, box.height))
    shown = (
        '<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="Picture"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:embed="{relationship}"/><a:stretch><a:fillRect/></a:stretch>'
        f"</pic:blipFill><pic:spPr><a:xfrm>{place}</a:xfrm>{_RECTANGLE}</pic:spPr></pic:pic>"
    )
    if not labels:
        return _data(f"{DRAWING}/picture", shown)
    inner = place.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
    return _data(
        f"{WORD_2010}Group",
        f"<wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm>{place}{inner}</a:xfrm></wpg:grpSpPr>"
        f"{shown}{labels}</wpg:wgp>",
    )


def rectangle(box: Extent, colour: Rgb) -> str:
    place = _place(Extent(0, 0, box.width, box.height))
    return _data(
        f"{WORD_2010}Shape",
        f"<wps:wsp><wps:cNvSpPr/><wps:spPr><a:xfrm>{place}</a:xfrm>{_RECTANGLE}<a:solidFill>"
        f'<a:srgbClr val="{hex_colour(colour)}"/></a:solidFill><a:ln><a:noFill/></a:ln></wps:spPr>'
        "<wps:bodyPr/></wps:wsp>",
    )


def text_box(paragraphs: str, box: Extent, degrees: float, number: int | None = None) -> str:
    """`box` is its place before it is turned about its centre. One in a group has a number."""
    direction = _QUARTER_TURNS.get(round(degrees), "horz")
    turn = round(_UNITS_PER_DEGREE * degrees) if direction == "horz" else 0
    identity = "" if number is None else f'<wps:cNvPr id="{number}" name="Label {number}"/>'
    shape = (
        f"<wps:wsp>{identity}"
        f'<wps:cNvSpPr txBox="1"/><wps:spPr><a:xfrm rot="{turn}">'
        f"{_place(quarter_turned(box, degrees))}"
        f"</a:xfrm>{_RECTANGLE}<a:noFill/><a:ln><a:noFill/></a:ln></wps:spPr><wps:txbx>"
        f'<w:txbxContent>{paragraphs}</w:txbxContent></wps:txbx><wps:bodyPr vert="{direction}" '
        'wrap="square" lIns="0" tIns="0" rIns="0" bIns="0"><a:noAutofit/></wps:bodyPr></wps:wsp>'
    )
    return _data(f"{WORD_2010}Shape", shape) if number is None else shape


def quarter_turned(box: Extent, degrees: float) -> Extent:
    """For a quarter turn, Word wants the box as it is seen, and turns only the text."""
    if round(degrees) not in _QUARTER_TURNS:
        return box
    x, y, half_width, half_height = box.centre_x, box.centre_y, box.height / 2, box.width / 2
    return Extent(x - half_width, y - half_height, x + half_width, y + half_height)


def _place(box: Extent) -> str:
    return f'<a:off x="{emus(box.left)}" y="{emus(box.top)}"/><a:ext {_size(box)}/>'


def _size(box: Extent) -> str:
    return f'cx="{emus(box.width)}" cy="{emus(box.height)}"'


def _data(kind: str, content: str) -> str:
    return f'<a:graphic><a:graphicData uri="{kind}">{content}</a:graphicData></a:graphic>'


def _framed(number: int, graphic: str, box: Extent, wrap: str, description: str) -> str:
    described = f' descr="{escaped(description)}"' if description else ""
    return (
        f"<wp:extent {_size(box)}/>{wrap}"
        f'<wp:docPr id="{number}" name="Figure {number}"{described}/>{graphic}'
    )
