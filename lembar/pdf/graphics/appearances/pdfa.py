"""Keeps a PDF/A true to its standard when it is given a new appearance, or withdraws the claim."""

import re
from functools import cached_property

from lembar.pdf.document.conformance import intended_channels, pdfa_part
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.icc_profiles import default_space
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_dict,
    as_int,
    as_list,
    as_name,
    dicts_in,
    ensure_dict,
    put,
)
from lembar.pdf.syntax.streams import stream_data

_DEVICE_SPACES = {
    1: ("Gray", re.compile(rb"")),  # What sets no colour is black.
    3: ("RGB", re.compile(rb" (rg|RG)$", re.MULTILINE)),
    4: ("CMYK", re.compile(rb" [kK]$", re.MULTILINE)),
}
"""By their channels, with their operators as a canvas writes them."""


class PdfaAppearances:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._spaces: dict[int, object] = {}

    @cached_property
    def _part(self) -> str | None:
        return pdfa_part(self._document)

    def conform(self, appearance: object) -> None:
        """For a form that was drawn here, with all that it places."""
        if "PDF/A" not in self._document.kept_claims or self._part is None:
            return
        form, intended = as_dict(appearance), intended_channels(self._document)
        resources = ensure_dict(form, "/Resources")
        placed = dicts_in(list(as_dict(resources.get("/XObject")).values()))
        images = [xobject for xobject in placed if as_name(xobject.get("/Subtype")) == "/Image"]
        # Later parts blend transparency in the colours of the output.
        is_plain = "/ExtGState" not in resources and all(map(_is_plain, images))
        if not is_plain and (self._part == "1" or not intended):
            self._document.kept_claims.discard("PDF/A")
            return
        # A palette has its own space second.
        spaces = {
            as_name(entry) for image in images for entry in as_list(image.get("/ColorSpace"))[:2]
        }
        for channels, (name, operators) in _DEVICE_SPACES.items():
            is_used = operators.search(stream_data(form)) or f"/Device{name}" in spaces
            # Any output intent covers grey.
            is_covered = channels in intended or (channels == 1 and intended)
            if is_used and not is_covered:
                put(
                    ensure_dict(resources, "/ColorSpace"),
                    {f"/Default{name}": self._space(channels)},
                )
        for inner in placed:
            if as_name(inner.get("/Subtype")) == "/Form":
                self.conform(inner)

    def _space(self, channels: int) -> object:
        if channels not in self._spaces:
            self._spaces[channels] = default_space(self._document, channels)
        return self._spaces[channels]


def _is_plain(image: Dictionary) -> bool:
    """Part 1 knows no transparency, no 16-bit samples, and only the older profiles."""
    has_device_space = bool(as_name(image.get("/ColorSpace")))
    return (
        "/SMask" not in image and as_int(image.get("/BitsPerComponent")) <= 8 and has_device_space
    )
