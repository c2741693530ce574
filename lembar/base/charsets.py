"""Bytes to text, where nothing states the encoding."""

import math

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1250", "cp1251", "gb18030"]
_ENCODINGS += ["cp932", "cp949", "cp950", "cp1256", "cp1253", "cp1255", "cp874"]
"""Those that Excel and Notepad save in. Of two that score alike, the earlier is the likelier."""


def decodings_of(data: bytes) -> list[str]:
    """Each text that the bytes may be, the likeliest first. There is none of a binary file."""
    from charset_normalizer import from_bytes

    # No threshold: a table of codes and signs is as messy as a wrong reading of prose.
    found = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    texts = sorted(
        (reading for reading in found if _is_text(str(reading), reading.encoding)),
        key=lambda reading: _ENCODINGS.index(reading.encoding),
    )
    in_utf_8 = [reading for reading in texts if reading.encoding == "utf_8"]
    return list(map(str, in_utf_8 or sorted(texts)))


def _is_text(text: str, encoding: str) -> bool:
    """Nearly any bytes are UTF-16 that lacks its mark, but then they have no lines."""
    return "\0" not in text and ("\n" in text or not encoding.startswith("utf_16_"))
