"""The markup of what stands on one slide, and the relationships that it needs."""

from itertools import count
from typing import Literal

from lembar.office.artwork.drawingml import blip_fill, preset_geometry, shape_properties
from lembar.office.artwork.drawings import Drawing, Picture
from lembar.office.package import emus, escaped, link_target
from lembar.office.slides.links import TO_SLIDE
from lembar.office.slides.master import Layout
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.frames import ReadingFrame

PLACEHOLDERS = {"Title": '<p:ph type="title"/>', "Content": '<p:ph idx="1"/>'}
_UNITS_PER_DEGREE = 60_000
_KEEPS_ITS_COLOUR = (
    '<a:extLst><a:ext uri="{A12FA001-AC4F-418D-AE19-62706E023703}"><ahyp:hlinkClr val="tx" '
    'xmlns:ahyp="http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor"/></a:ext>'
    "</a:extLst>"
)

Fit = Literal["none", "wrap", "shrink"]
"""What a line does that is too long for its box. Text that shrinks wraps too."""
Target = tuple[str, str, bytes | None]
"""A relationship's kind, and its target; or else a picture's extension and data."""


class ShapeTree:
    def __init__(self, frame: ReadingFrame, placing: Matrix) -> None:
        """`placing` is from the frame onto the slide."""
        self._frame, self._placing = frame, placing
        self._ids, self._names = count(2), set[str]()
        self.targets: dict[Target, str] = {}

    @property
    def layout(self) -> Layout:
        if "Content" in self._names:
            return "obj"
        return "titleOnly" if "Title" in self._names else "blank"

    def text_box(
        self,
        name: str,
        text: str,
        room: Extent,
        frame: ReadingFrame,
        fit: Fit,
        *,
        is_vertical: bool = False,
    ) -> str:
        """One that is named in `PLACEHOLDERS` is that of its layout."""
        placeholder = PLACEHOLDERS.get(name, "")
        kind = '><a:spLocks noGrp="1"/></p:cNvSpPr>' if placeholder else ' txBox="1"/>'
        return (
            f"<p:sp><p:nvSpPr>{self._named(name)}<p:cNvSpPr{kind}<p:nvPr>{placeholder}</p:nvPr>"
            f"</p:nvSpPr>{self._geometry(room, frame, is_vertical)}"
            f'<p:txBody><a:bodyPr vert="{"eaVert" if is_vertical else "horz"}" '
            f'wrap="{"none" if fit == "none" else "square"}" lIns="0" tIns="0" rIns="0" bIns="0" '
            f'anchor="t"><a:{"norm" if fit == "shrink" else "no"}Autofit/></a:bodyPr>{text}'
            "</p:txBody></p:sp>"
        )

    def table(self, graphic: str) -> str:
        return (
            f"<p:graphicFrame><p:nvGraphicFramePr>{self._named('Table')}<p:cNvGraphicFramePr/>"
            f"<p:nvPr/></p:nvGraphicFramePr>{graphic}</p:graphicFrame>"
        )

    def drawing(self, drawing: Drawing, name: str = "", address: str = "") -> str:
        name = name or type(drawing).__name__
        named = self._named(name, drawing.description, address and self._click(address))
        geometry = shape_properties(drawing, at_origin=False, placing=self._placing)
        properties = f"<p:spPr>{geometry}</p:spPr>"
        if not isinstance(drawing, Picture):
            return f"<p:sp><p:nvSpPr>{named}<p:cNvSpPr/><p:nvPr/></p:nvSpPr>{properties}</p:sp>"
        target = self._related(("image", drawing.extension, drawing.data))
        return (
            f'<p:pic><p:nvPicPr>{named}<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr>'
            f"<p:nvPr/></p:nvPicPr><p:blipFill>{blip_fill(drawing, target)}</p:blipFill>"
            f"{properties}</p:pic>"
        )

    def word_link(self, address: str) -> str:
        return self._click(address, _KEEPS_ITS_COLOUR)

    def _geometry(self, room: Extent, frame: ReadingFrame, is_vertical: bool) -> str:
        to_slide = frame.to_viewport @ self._frame.from_viewport @ self._placing
        x, y = to_slide.point(room.centre_x, room.centre_y)
        width, height = (abs(it) * self._placing.a for it in (room.width, room.height))
        degrees = (frame.degrees - self._frame.degrees) % 360
        if is_vertical:
            width, height, degrees = height, width, 0
        turn = f' rot="{round(_UNITS_PER_DEGREE * degrees)}"' if degrees else ""
        return (
            f'<p:spPr><a:xfrm{turn}><a:off x="{emus(x - width / 2)}" y="{emus(y - height / 2)}"/>'
            f'<a:ext cx="{emus(width)}" cy="{emus(height)}"/></a:xfrm>'
            f"{preset_geometry('rect')}</p:spPr>"
        )

    def _named(self, name: str, description: str = "", link: str = "") -> str:
        self._names.add(name)
        number = next(self._ids)
        described = f' descr="{escaped(description)}"' if description else ""
        return f'<p:cNvPr id="{number}" name="{name} {number}"{described}>{link}</p:cNvPr>'

    def _click(self, address: str, children: str = "") -> str:
        if address.startswith(TO_SLIDE):
            target = self._related(("slide", f"slide{address.removeprefix(TO_SLIDE)}.xml", None))
            attributes = f'r:id="{target}" action="ppaction://hlinksldjump"'
        elif uri := link_target(address):
            attributes = f'r:id="{self._related(("hyperlink", uri, None))}"'
        else:
            return ""
        return f"<a:hlinkClick {attributes}>{children}</a:hlinkClick>"

    def _related(self, target: Target) -> str:
        return self.targets.setdefault(target, f"rId{len(self.targets) + 1}")
