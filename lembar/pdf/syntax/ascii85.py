"""The filter ASCII85Decode (ISO 32000, 7.4.3), with no step of Python's for each byte."""

_GROUP = 5
_LETTERS = bytes(range(ord("!"), ord("u") + 1))
_DIGITS = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))
_WHITE_SPACE = b"\0\t\n\f\r "


def decode_ascii85(data: bytes, limit: int) -> bytes | None:
    """None for data that may pass the limit or breaks a rule, which takes a closer look."""
    if len(data) + _GROUP * data.count(b"z") > limit:
        return None
    letters, end_mark, _rest = data.translate(None, _WHITE_SPACE).partition(b"~>")
    *between_zeros, last = letters.removeprefix(b"<~").split(b"z")
    padding = -len(last) % _GROUP
    letters = b"!!!!!".join([*between_zeros, last + b"u" * padding])
    is_aligned = not any(len(it) % _GROUP for it in between_zeros)
    if not (end_mark and is_aligned) or letters.translate(None, _LETTERS):
        return None
    # One huge integer holds every group, each in five bytes, so one sum works them all out.
    digits = int.from_bytes(letters.translate(_DIGITS))
    lowest = int.from_bytes(b"\0\0\0\0\xff" * (len(letters) // _GROUP))
    values = sum((digits >> 8 * place & lowest) * 85**place for place in range(_GROUP))
    decoded = bytearray(values.to_bytes(len(letters)))
    if decoded[::_GROUP].strip(b"\0"):
        return None
    del decoded[::_GROUP]
    return bytes(decoded[: len(decoded) - padding])
