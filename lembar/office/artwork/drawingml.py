"""Drawings as DrawingML (ECMA-376 part 1, 20.1), which Word and PowerPoint share."""

from lembar.office.artwork.drawings import Drawing, Outline, Picture, Shape
from lembar.office.package import emus, hex_colour
from lembar.pdf.content.colours import Rgb
from lembar.pdf.content.paths import Subpath
from lembar.pdf.document.geometry import Matrix, Point

_WHOLE = 100_000
"""Shares are in thousandths of a percent."""
_WIDEST_LINE = 20_116_800
_LONGEST_DASH = 2**31 - 1
_CAPS = {1: "rnd", 2: "sq"}
_JOINS = {1: "<a:round/>", 2: "<a:bevel/>"}
_UNMOVED = Matrix()


def shape_properties(drawing: Drawing, *, at_origin: bool, placing: Matrix = _UNMOVED) -> str:
    """The children of `spPr`. `placing` scales evenly and moves, as onto a slide."""
    left, top, right, bottom = placing.rectangle(drawing.edges)
    x, y = (0, 0) if at_origin else (emus(left), emus(top))
    flip = ' flipV="1"' if isinstance(drawing, Shape) and drawing.is_rising else ""
    place = (
        f'<a:xfrm{flip}><a:off x="{x}" y="{y}"/>'
        f'<a:ext cx="{emus(right - left)}" cy="{emus(bottom - top)}"/></a:xfrm>'
    )
    if not isinstance(drawing, Shape):
        return place + preset_geometry("rect")
    fill = solid_fill(*drawing.fill) if drawing.fill else "<a:noFill/>"
    return place + _geometry(drawing) + fill + line_properties(drawing.outline, placing.a)


def blip_fill(picture: Picture, relationship_id: str) -> str:
    """The children of `blipFill`."""
    return f'<a:blip r:embed="{relationship_id}"/><a:stretch><a:fillRect/></a:stretch>'


def preset_geometry(name: str, adjustments: str = "") -> str:
    return f'<a:prstGeom prst="{name}"><a:avLst>{adjustments}</a:avLst></a:prstGeom>'


def solid_fill(colour: Rgb, opacity: float = 1) -> str:
    alpha = f'<a:alpha val="{round(_WHOLE * max(opacity, 0))}"/>' if opacity < 1 else ""
    return f'<a:solidFill><a:srgbClr val="{hex_colour(colour)}">{alpha}</a:srgbClr></a:solidFill>'


def line_properties(outline: Outline | None, scale: float = 1, tag: str = "ln") -> str:
    if outline is None:
        return f"<a:{tag}><a:noFill/></a:{tag}>"
    width, cap = min(emus(outline.width * scale), _WIDEST_LINE), _CAPS.get(outline.cap, "flat")
    join = _JOINS.get(outline.join, '<a:miter lim="800000"/>')
    paint = solid_fill(outline.colour, outline.opacity)
    return f'<a:{tag} w="{width}" cap="{cap}">{paint}{_dashes(outline)}{join}</a:{tag}>'


def _dashes(outline: Outline) -> str:
    shares = [
        min(max(round(_WHOLE * it / outline.width), 1), _LONGEST_DASH)
        for it in outline.dashes * (1 + len(outline.dashes) % 2)
    ]
    pairs = zip(shares[::2], shares[1::2], strict=True)
    stops = "".join(f'<a:ds d="{dash}" sp="{gap}"/>' for dash, gap in pairs)
    return f"<a:custDash>{stops}</a:custDash>" if stops else ""


def _geometry(shape: Shape) -> str:
    if shape.geometry == "roundRect":
        share = min(shape.corner_radius / min(shape.width, shape.height), 0.5)
        return preset_geometry(
            "roundRect", f'<a:gd name="adj" fmla="val {round(_WHOLE * share)}"/>'
        )
    if shape.geometry != "custom":
        return preset_geometry(shape.geometry)
    size = f'w="{max(emus(shape.width), 1)}" h="{max(emus(shape.height), 1)}"'
    paths = "".join(
        f"<a:path {size}>{''.join(_subpath(it, shape) for it in path)}</a:path>"
        for path in shape.paths
    )
    return (
        '<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="0" t="0" r="r" b="b"/>'
        f"<a:pathLst>{paths}</a:pathLst></a:custGeom>"
    )


def _subpath(subpath: Subpath, shape: Shape) -> str:
    def step(tag: str, points: tuple[Point, ...]) -> str:
        listed = "".join(
            f'<a:pt x="{emus(x - shape.left)}" y="{emus(y - shape.top)}"/>' for x, y in points
        )
        return f"<a:{tag}>{listed}</a:{tag}>"

    steps = (step("lnTo" if len(it) == 2 else "cubicBezTo", it[1:]) for it in subpath.segments)
    return step("moveTo", (subpath.start,)) + "".join(steps) + "<a:close/>" * subpath.closed
