"""The master, layouts, theme and settings of a presentation. They draw nothing on its slides."""

from typing import Literal

from lembar.office.package import (
    DRAWING,
    RELATIONSHIPS,
    SCHEMAS,
    PackageWriter,
    Relationships,
    emus,
)
from lembar.office.slides.bullets import DEEPEST_LEVEL
from lembar.office.theme import theme_xml
from lembar.pdf.document.geometry import Box

Layout = Literal["obj", "titleOnly", "blank"]

NAMESPACES = (
    f'xmlns:a="{DRAWING}/main" xmlns:r="{RELATIONSHIPS}" '
    f'xmlns:p="{SCHEMAS}/presentationml/2006/main"'
)
EMPTY_GROUP = (
    '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'
)

_LAYOUTS: dict[Layout, tuple[str, int]] = {
    "obj": ("Title and Content", 2),
    "titleOnly": ("Title Only", 1),
    "blank": ("Blank", 0),
}
"""The name of each, and how many of the master's placeholders it has."""
_MASTER_ID = 2**31
"""The lowest that a master may have. Those of its layouts follow."""
_NO_TABLE_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_LEVEL_INDENT = 342_900


def layout_address(layout: Layout) -> str:
    """From a slide, or from the master."""
    return f"../slideLayouts/slideLayout{list(_LAYOUTS).index(layout) + 1}.xml"


def add_master(package: PackageWriter, size: Box, of_presentation: Relationships) -> str:
    """Gives the presentation's list of masters."""
    of_master, of_layout, listed = Relationships(), Relationships(), []
    of_layout.add("slideMaster", "../slideMasters/slideMaster1.xml")
    for number, (kind, (name, count)) in enumerate(_LAYOUTS.items(), 1):
        shapes = "".join(
            [_placeholder("Title", 'type="title"'), _placeholder("Text", 'idx="1"')][:count]
        )
        layout = (
            f'<p:sldLayout {NAMESPACES} type="{kind}" preserve="1"><p:cSld name="{name}"><p:spTree>'
            f"{EMPTY_GROUP}{shapes}</p:spTree></p:cSld></p:sldLayout>"
        )
        address = layout_address(kind)
        package.add(address.replace("..", "ppt"), "presentationml.slideLayout", layout, of_layout)
        link = of_master.add("slideLayout", address)
        listed.append(f'<p:sldLayoutId id="{_MASTER_ID + number}" r:id="{link}"/>')
    of_master.add("theme", "../theme/theme1.xml")
    master = _master(size, "".join(listed))
    package.add(
        "ppt/slideMasters/slideMaster1.xml", "presentationml.slideMaster", master, of_master
    )
    package.add("ppt/theme/theme1.xml", "theme", theme_xml())
    link = of_presentation.add("slideMaster", "slideMasters/slideMaster1.xml")
    of_presentation.add("theme", "theme/theme1.xml")
    for name, xml in (
        ("presProps", f"<p:presentationPr {NAMESPACES}/>"),
        ("viewProps", f"<p:viewPr {NAMESPACES}/>"),
        ("tableStyles", f'<a:tblStyleLst {NAMESPACES} def="{_NO_TABLE_STYLE}"/>'),
    ):
        package.add(f"ppt/{name}.xml", f"presentationml.{name}", xml)
        of_presentation.add(name, f"{name}.xml")
    return f'<p:sldMasterIdLst><p:sldMasterId id="{_MASTER_ID}" r:id="{link}"/></p:sldMasterIdLst>'


def _master(size: Box, layouts: str) -> str:
    def band(top: float, height: float) -> str:
        return (
            f'<a:xfrm><a:off x="{emus(size.width * 0.06)}" y="{emus(size.height * top)}"/>'
            f'<a:ext cx="{emus(size.width * 0.88)}" cy="{emus(size.height * height)}"/></a:xfrm>'
            '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
        )

    roles = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"} | {
        name: name for name in (*(f"accent{it}" for it in range(1, 7)), "hlink", "folHlink")
    }
    mapped = " ".join(f'{role}="{colour}"' for role, colour in roles.items())
    title = _placeholder("Title", 'type="title"', band(0.05, 0.16))
    body = _placeholder("Text", 'type="body" idx="1"', band(0.24, 0.68))
    levels = "".join(
        f'<a:lvl{it}pPr marL="{it * _LEVEL_INDENT}" indent="-{_LEVEL_INDENT}"><a:buFont '
        f'typeface="Arial"/><a:buChar char="•"/>{_default_run(1800, "mn")}</a:lvl{it}pPr>'
        for it in range(1, DEEPEST_LEVEL + 1)
    )
    return (
        f'<p:sldMaster {NAMESPACES}><p:cSld><p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/>'
        f"</p:bgRef></p:bg><p:spTree>{EMPTY_GROUP}{title}{body}</p:spTree></p:cSld>"
        f"<p:clrMap {mapped}/><p:sldLayoutIdLst>{layouts}</p:sldLayoutIdLst><p:txStyles>"
        f"<p:titleStyle><a:lvl1pPr><a:buNone/>{_default_run(3200, 'mj')}</a:lvl1pPr></p:titleStyle>"
        f"<p:bodyStyle>{levels}</p:bodyStyle><p:otherStyle/></p:txStyles></p:sldMaster>"
    )


def _default_run(size: int, theme_font: str) -> str:
    return (
        f'<a:defRPr sz="{size}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill>'
        f'<a:latin typeface="+{theme_font}-lt"/></a:defRPr>'
    )


def _placeholder(name: str, attributes: str, geometry: str = "") -> str:
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="{2 if name == "Title" else 3}" name="{name}"/><p:cNvSpPr>'
        f'<a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {attributes}/></p:nvPr></p:nvSpPr>'
        f"<p:spPr>{geometry}</p:spPr><p:txBody><a:bodyPr/><a:p><a:r><a:t>{name}</a:t></a:r></a:p>"
        "</p:txBody></p:sp>"
    )
