"""Adobe's CMaps (ISO 32000, 9.7.5.2), which are shipped with pdf.js, and what their files omit."""

from typing import NamedTuple

from lembar.base.host import host
from lembar.pdf.fonts.cmap_syntax import CMapFile, parse_binary

COLLECTIONS = ("CNS1", "GB1", "Japan1", "Korea1")
"""The orderings of Adobe's character collections."""


class Predefined(NamedTuple):
    collection: str
    codec: str | None = None
    """Python's, where its codes are Unicode."""


# A name that ends in a hyphen stands for two, with H and with V.
_LEGACY = {
    "CNS1": (
        "B5- B5pc- CNS-EUC- CNS1- CNS2- ETHK-B5- ETen-B5- ETenms-B5- HKdla-B5- HKdlb-B5- "
        "HKgccs-B5- HKm314-B5- HKm471-B5- HKscs-B5-"
    ),
    "GB1": "GB- GB-EUC- GBK-EUC- GBK2K- GBKp-EUC- GBT- GBT-EUC- GBTpc-EUC- GBpc-EUC-",
    "Japan1": (
        "78- 78-EUC- 78-RKSJ- 78ms-RKSJ- 83pv-RKSJ-H 90ms-RKSJ- 90msp-RKSJ- 90pv-RKSJ- Add- "
        "Add-RKSJ- EUC- Ext- Ext-RKSJ- H Hankaku Hiragana Katakana NWP- RKSJ- Roman V WP-Symbol"
    ),
    "Korea1": "KSC- KSC-EUC- KSC-Johab- KSCms-UHC- KSCms-UHC-HW- KSCpc-EUC-",
}
_LAST_SUPPLEMENTS = {"CNS1": 6, "GB1": 5, "Japan1": 6, "Korea1": 2}
"""Each supplement has a CMap whose codes are its CIDs."""
_UNICODE = {
    ("CNS1", "utf-16-be"): "UniCNS-UCS2- UniCNS-UTF16-",
    ("CNS1", "utf-32-be"): "UniCNS-UTF32-",
    ("CNS1", "utf-8"): "UniCNS-UTF8-",
    ("GB1", "utf-16-be"): "UniGB-UCS2- UniGB-UTF16-",
    ("GB1", "utf-32-be"): "UniGB-UTF32-",
    ("GB1", "utf-8"): "UniGB-UTF8-",
    ("Japan1", "utf-16-be"): (
        "UniJIS-UCS2- UniJIS-UCS2-HW- UniJIS-UTF16- UniJIS2004-UTF16- UniJISPro-UCS2-HW-V "
        "UniJISPro-UCS2-V"
    ),
    ("Japan1", "utf-32-be"): (
        "UniJIS-UTF32- UniJIS2004-UTF32- UniJISX0213-UTF32- UniJISX02132004-UTF32-"
    ),
    ("Japan1", "utf-8"): "UniJIS-UTF8- UniJIS2004-UTF8- UniJISPro-UTF8-V",
    ("Korea1", "utf-16-be"): "UniKS-UCS2- UniKS-UTF16-",
    ("Korea1", "utf-32-be"): "UniKS-UTF32-",
    ("Korea1", "utf-8"): "UniKS-UTF8-",
}


def unicode_cmap_name(collection: str) -> str:
    """Of the one that gives the text of each CID: 9.10.2."""
    return f"/Adobe-{collection}-UCS2"


def _spelt_out(listed: str) -> list[str]:
    return [f"/{it}{mode}" for it in listed.split() for mode in ("HV" if it[-1] == "-" else [""])]


PREDEFINED = {
    **{name: Predefined(it) for it, listed in _LEGACY.items() for name in _spelt_out(listed)},
    **{name: Predefined(*it) for it, listed in _UNICODE.items() for name in _spelt_out(listed)},
    **{unicode_cmap_name(it): Predefined(it) for it in COLLECTIONS},
    **{
        f"/Adobe-{it}-{supplement}": Predefined(it)
        for it, last in _LAST_SUPPLEMENTS.items()
        for supplement in range(last + 1)
    },
}


def read_predefined(name: str) -> CMapFile:
    """One of `PREDEFINED`."""
    return parse_binary(host().asset(f"pdfjs{name}.bcmap"))
