"""What the viewer asks of Python, for the files that pdf.js cannot show as they are."""

from lembar.base.files import InputFile
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.images import ImagePageLayout, image_pages


async def as_sound_pdf(files: list[InputFile]) -> bytearray:
    """An image as pages, or a damaged PDF as the tools read it."""
    (file,) = files
    is_image = file.kind == "image"
    document = await image_pages(file, ImagePageLayout()) if is_image else open_document(file)
    return bytearray(document_bytes(document))
