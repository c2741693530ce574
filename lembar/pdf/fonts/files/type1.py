"""A Type 1 program, taken apart and put together: Adobe's Type 1 Font Format, chapters 6 to 8."""

import re
from dataclasses import dataclass

from fontTools.encodings.StandardEncoding import StandardEncoding
from fontTools.misc import eexec

_EEXEC_KEY, _CHARSTRING_KEY = 55665, 4330
_EEXEC_PADDING = 4
_CHARSTRING = re.compile(rb"(?:/([^\s/]+)|dup\s+(\d+))\s+(\d+)\s+(?:RD|-\|) ")
_ENDING = re.compile(rb"\s*(?:N[DP]|\|-?|(?:noaccess\s+)?(?:def|put))\s*")
_ENCODED = re.compile(rb"dup\s+(\d+)\s*/(\S+)\s+put\s*")
_DEFAULT_LEN_IV = 4
_RETURN = b"\x0b"


@dataclass(frozen=True)
class Type1CharString:
    """A glyph or a subroutine."""

    text: bytes
    """The PostScript that defines it."""
    cipher: bytes
    padding: int

    def bytecode(self, most: int | None = None) -> bytes:
        cipher = self.cipher if most is None else self.cipher[: self.padding + most]
        return bytes(eexec.decrypt(cipher, _CHARSTRING_KEY)[0][self.padding :])


class Type1File:
    def __init__(self, data: bytes) -> None:
        self.clear, cipher = re.split(rb"currentfile\s+eexec[\r\n \t]+", data, maxsplit=1)
        if re.match(rb"[0-9A-Fa-f]{8}", cipher):
            digits = re.sub(rb"[^0-9A-Fa-f]", b"", cipher).decode()
            cipher = bytes.fromhex(digits[: len(digits) // 2 * 2])
        self.glyphs: dict[str, Type1CharString] = {}
        self.subroutines: dict[int, Type1CharString] = {}
        self.frame: list[bytes] = []
        """What stands before the subroutines, between them and the glyphs, and after those."""
        self._read_private(eexec.decrypt(cipher, _EEXEC_KEY)[0][_EEXEC_PADDING:])
        if not self.glyphs or not self.clear.startswith(b"%!"):
            raise ValueError
        self.encoding = encoding_in(self.clear)

    def _read_private(self, private: bytes) -> None:
        stated = re.search(rb"/lenIV\s+(\d+)", private)
        self._padding = int(stated[1]) if stated else _DEFAULT_LEN_IV
        position = 0
        while found := _CHARSTRING.search(private, position):
            if between := private[position : found.start()]:
                self.frame.append(between)
            end = found.end() + int(found[3])
            position = ending.end() if (ending := _ENDING.match(private, end)) else end
            text = private[found.start() : position].rstrip() + b"\n"
            entry = Type1CharString(text, private[found.end() : end], self._padding)
            if found[1]:
                self.glyphs[found[1].decode("latin-1")] = entry
            else:
                self.subroutines[int(found[2])] = entry
        self.frame.append(b"".join(private[position:].partition(b"closefile")[:2]) + b"\n")

    @property
    def is_plain(self) -> bool:
        """Whether it can be written again. One with two sets of outlines, say, cannot."""
        return len(self.frame) == (3 if self.subroutines else 2) and b"/Blend" not in self.clear

    def empty_subroutine(self, number: int) -> Type1CharString:
        model = next(iter(self.subroutines.values()))
        before, _cipher, after = model.text.rpartition(model.cipher)
        cipher = eexec.encrypt(bytes(self._padding) + _RETURN, _CHARSTRING_KEY)[0]
        text = b"dup %d %d %b %b%b" % (number, len(cipher), before.split()[3], cipher, after)
        return Type1CharString(text, cipher, self._padding)

    def written(self) -> tuple[bytes, bytes]:
        """Its clear part and its encrypted part. PDF needs no trailer of zeros."""
        count = max(self.subroutines, default=-1) + 1
        numbered = [
            self.subroutines.get(number) or self.empty_subroutine(number) for number in range(count)
        ]
        lists = [list(self.glyphs.values()), []]  # What follows each piece of the frame.
        if numbered:
            lists.insert(0, numbered)
        private = bytes(_EEXEC_PADDING)
        for piece, entries in zip(self.frame, lists, strict=True):
            piece = re.sub(rb"/Subrs\s+\d+", b"/Subrs %d" % count, _without_identifier(piece))
            private += re.sub(rb"/CharStrings\s+\d+", b"/CharStrings %d" % len(self.glyphs), piece)
            private += b"".join(entry.text for entry in entries)
        return self._clear_part(), eexec.encrypt(private, _EEXEC_KEY)[0]

    def _clear_part(self) -> bytes:
        clear = _without_identifier(self.clear) + b"currentfile eexec\n"
        first = _ENCODED.search(clear)
        if not first:
            return clear
        present = self.glyphs.keys() - {".notdef"}
        listed = ((code, name) for code, name in enumerate(self.encoding) if name in present)
        lines = "".join(f"dup {code} /{name} put\n" for code, name in listed).encode("latin-1")
        return clear[: first.start()] + lines + _ENCODED.sub(b"", clear[first.start() :])


def encoding_in(clear: bytes) -> list[str]:
    """The glyph name of each code, from the part of a program that is not encrypted."""
    if re.search(rb"/Encoding\s+StandardEncoding", clear):
        return list(StandardEncoding)
    own = {int(code): name.decode("latin-1") for code, name in _ENCODED.findall(clear)}
    return [own.get(code, ".notdef") for code in range(256)]


def _without_identifier(text: bytes) -> bytes:
    """A printer would take a subset for the whole font that it remembers by that number."""
    return re.sub(rb"/UniqueID\s+\d+\s+def", b"", text)
