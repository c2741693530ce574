"""The plain theme that an Office file must have: ECMA-376 part 1, 20.1.6."""

from lembar.office.package import DRAWING

THEME_COLOURS = {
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


def theme_xml() -> str:
    colours = "".join(
        f'<a:{name}><a:srgbClr val="{it}"/></a:{name}>' for name, it in THEME_COLOURS.items()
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
