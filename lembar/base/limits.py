"""How much one job may take. Past a limit the answer is a quick refusal that names it."""

from collections.abc import Sequence

from lembar.base.errors import TooLarge
from lembar.base.files import InputFile
from lembar.base.messages import _

MAX_INPUT_BYTES = 1_000_000_000
MAX_INPUT_FILES = 1_000
MAX_PAGES = 20_000
MAX_PIXELS = 100_000_000
MAX_IMAGE_BYTES = 4 * MAX_PIXELS
MAX_STREAM_BYTES = 150_000_000
"""What a stream other than an image may inflate to."""
MAX_OBJECTS = 8_388_607
"""The most that the PDF standard allows."""
MAX_TEXT = 1_000
"""The characters in an option's text, or in one of its lines, unless it states another limit."""
MAX_SCRIPT_SECONDS = 5
"""For all that a form's scripts do with one set of values."""
MAX_NESTING = 200
"""Arrays and dictionaries written inside one another."""


def check_job_size(files: Sequence[InputFile]) -> None:
    if len(files) > MAX_INPUT_FILES:
        raise TooLarge(
            _("One job takes at most {limit} files. Use fewer at a time.", limit=MAX_INPUT_FILES)
        )
    if sum(file.size for file in files) > MAX_INPUT_BYTES:
        raise TooLarge(_("One job takes at most 1 GB of files. Use fewer or smaller files."))


def check_page_count(count: int) -> None:
    if count > MAX_PAGES:
        raise TooLarge(
            _("One job takes at most {limit} pages. Use fewer at a time.", limit=MAX_PAGES)
        )


def inflates_too_far(limit: int) -> TooLarge:
    return TooLarge(
        _(
            "Part of this file unpacks to more than {limit} MB, far beyond any real document. "
            "Get another copy of it.",
            limit=limit // 1_000_000,
        )
    )


def too_intricate() -> TooLarge:
    return TooLarge(
        _(
            "This file holds more than {objects} objects, or nests them over {depth} deep, "
            "far beyond any real document. Get another copy of it.",
            objects=MAX_OBJECTS,
            depth=MAX_NESTING,
        )
    )
