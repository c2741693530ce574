"""The master, layout and theme without which PowerPoint opens no file. They draw nothing."""

from lembar.office.package import DRAWING, RELATIONSHIPS, SCHEMAS, PackageWriter, Relationships

NAMESPACES = (
    f'xmlns:a="{DRAWING}/main" xmlns:r="{RELATIONSHIPS}" '
    f'xmlns:p="{SCHEMAS}/presentationml/2006/main"'
)
EMPTY_GROUP = (
    '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'
)

_COLOURS = {
    "dk1": "000000",
    "lt1": "FFFFFF",
    "dk2": "444444",
    "lt2": "EEEEEE",
    **{
        f"accent{n}": it
        for n, it in enumerate(["2F5DA8", "C8552B", "3C8D5A", "8856A7", "C9A227", "2A8C99"], 1)
    },
    "hlink": "0B57D0",
    "folHlink": "6B3FA0",
}
_TITLE = (
    '<p:sp><p:nvSpPr><p:cNvPr id="2" name="Title"/><p:cNvSpPr/><p:nvPr><p:ph type="title"/>'
    "</p:nvPr></p:nvSpPr>"
    '<p:spPr><a:xfrm><a:off x="457200" y="274320"/><a:ext cx="5486400" cy="914400"/></a:xfrm>'
    "</p:spPr>"
    "<p:txBody><a:bodyPr/><a:p/></p:txBody></p:sp>"
)


def add_master(package: PackageWriter) -> str:
    """Gives its address, from the presentation."""
    shapes = f"<p:cSld><p:spTree>{EMPTY_GROUP}{_TITLE}</p:spTree></p:cSld>"
    of_master, of_layout = Relationships(), Relationships()
    layout = of_master.add("slideLayout", "../slideLayouts/slideLayout1.xml")
    of_master.add("theme", "../theme/theme1.xml")
    of_layout.add("slideMaster", "../slideMasters/slideMaster1.xml")
    roles = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"} | {
        name: name for name in _COLOURS if not name.startswith(("dk", "lt"))
    }
    mapped = " ".join(f'{role}="{colour}"' for role, colour in roles.items())
    master = (
        f"<p:sldMaster {NAMESPACES}>{shapes}<p:clrMap {mapped}/><p:sldLayoutIdLst>"
        f'<p:sldLayoutId id="2147483649" r:id="{layout}"/></p:sldLayoutIdLst></p:sldMaster>'
    )
    package.add(
        "ppt/slideMasters/slideMaster1.xml", "presentationml.slideMaster", master, of_master
    )
    package.add(
        "ppt/slideLayouts/slideLayout1.xml",
        "presentationml.slideLayout",
        f'<p:sldLayout {NAMESPACES} type="titleOnly">{shapes}</p:sldLayout>',
        of_layout,
    )
    package.add("ppt/theme/theme1.xml", "theme", _theme())
    return "slideMasters/slideMaster1.xml"


def _theme() -> str:
    colours = "".join(
        f'<a:{name}><a:srgbClr val="{it}"/></a:{name}>' for name, it in _COLOURS.items()
    )
    font = '<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>'
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    return (
        f'<a:theme xmlns:a="{DRAWING}/main" name="Plain"><a:themeElements><a:clrScheme '
        f'name="Plain">{colours}'
        f'</a:clrScheme><a:fontScheme name="Plain"><a:majorFont>{font}</a:majorFont>'
        f"<a:minorFont>{font}"
        '</a:minorFont></a:fontScheme><a:fmtScheme name="Plain"><a:fillStyleLst>'
        f"{fill * 3}</a:fillStyleLst>"
        f"<a:lnStyleLst>{f'<a:ln>{fill}</a:ln>' * 3}</a:lnStyleLst><a:effectStyleLst>"
        f"{'<a:effectStyle><a:effectLst/></a:effectStyle>' * 3}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{fill * 3}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>"
    )
