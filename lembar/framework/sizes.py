"""A file size that was typed with no unit, which only the file at hand can settle."""

from lembar.base.errors import InvalidInput
from lembar.base.messages import UserText, _

_BYTES_PER_MB, _BYTES_PER_KB = 1_000_000, 1000
_SMALLEST_LIMIT_IN_KB = 20
"""No upload portal asks for less, so a smaller number is in megabytes."""


class Unitless(float):
    """Megabytes, typed as a bare number. It goes back to the form as it was typed."""

    typed: str

    def __new__(cls, megabytes: float, typed: str = "") -> "Unitless":
        size = super().__new__(cls, megabytes)
        size.typed = typed
        return size


def size_limit(megabytes: float, file_size: int, option: str) -> int:
    """In bytes. Nobody asks for 500 MB of a file that has 3, but many ask for 500 KB."""
    is_doubtful = isinstance(megabytes, Unitless) and megabytes >= _SMALLEST_LIMIT_IN_KB
    if is_doubtful and megabytes * _BYTES_PER_KB < file_size <= megabytes * _BYTES_PER_MB:
        message = _(
            "The size {size} has no unit. Type {size} KB or {size} MB.",
            size=UserText(f"{megabytes:g}"),
        )
        raise InvalidInput(message, option=option)
    return int(megabytes * _BYTES_PER_MB)
