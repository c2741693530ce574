"""Each module is the twin of the one of its name in `site_src/app/engine/services`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # mypy checks each module against its declaration. They load when first called.
    from lembar.hosts.native.services import aes, images, keys, ocr, office, scripts
    from lembar.office.to_pdf.service import OfficeService, SuiteService
    from lembar.pdf.graphics.images.service import ImageService
    from lembar.pdf.operations.forms.scripts import ScriptService
    from lembar.pdf.operations.ocr.workers import OcrService
    from lembar.pdf.operations.signing.service import KeyService
    from lembar.pdf.syntax.aes import AesService

    _aes: AesService = aes
    _images: ImageService = images
    _keys: KeyService = keys
    _ocr: OcrService = ocr
    _office: OfficeService = office
    _scripts: ScriptService = scripts
    _suite: SuiteService = office
