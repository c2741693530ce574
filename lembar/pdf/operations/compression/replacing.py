"""A stream's shorter form, which any worker can make, and putting it in the stream's place."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lembar.pdf.document.document import Document
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.images.xobjects import colour_family, decode_image, plain_channels
from lembar.pdf.operations.compression.images import matte_of
from lembar.pdf.syntax.objects import Stream, as_list, as_stream, build, put
from lembar.pdf.syntax.streams import encoded_data, set_encoded_data

if TYPE_CHECKING:
    from lembar.pdf.operations.compression.mrc import MrcLayers

_DICTIONARY_BYTES = 80


@dataclass(frozen=True)
class Recoding:
    data: bytes
    entries: dict[str, Any]
    """They replace the stream's own. None removes one."""
    layers: "MrcLayers | None" = None
    """They take the image's place."""
    converts_colours: bool = False

    @property
    def byte_count(self) -> int:
        mask = len(encoded_data(self.entries["/Mask"])) if "/Mask" in self.entries else 0
        layers = self.layers.byte_count if self.layers else 0
        return len(self.data) + mask + _DICTIONARY_BYTES + layers

    async def replace(self, image: Stream, document: Document) -> None:
        if self.layers:
            self.layers.replace(image, document)
            return
        set_encoded_data(image, self.data, self.entries)
        mask = as_stream(image.get("/SMask"))
        if "/Width" in self.entries and (matte := matte_of(image)) and mask is not None:
            # ISO 32000, 11.6.5.2: such a mask has the size and the channels of its picture.
            opacity = decode_image(mask, encoding.image_size(image), grey=True)
            mask = await encoding.encode_image(opacity)
            space = as_list(image.get("/ColorSpace"))
            base = build({"/ColorSpace": space[1]}) if colour_family(image) == "/Indexed" else image
            put(mask, {"/Matte": matte[:1] * plain_channels(base)})
            put(image, {"/SMask": document.add(mask)})
