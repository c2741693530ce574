"""Type 1 and CFF programs of random shapes, and pages that are set in them."""

import io
import random

import pikepdf
from fontTools import agl, cffLib
from fontTools.fontBuilder import FontBuilder
from fontTools.misc import eexec
from fontTools.misc.psCharStrings import T1CharString, T2CharString
from pikepdf import Dictionary, Name

LETTERS = [chr(it) for it in (*range(0x21, 0x7F), *range(0xB0, 0x17F)) if it in agl.UV2AGL]
_ACCENTED = {"eacute": (ord("e"), 0o302)}
"""It is drawn from the glyphs that have these codes in the standard encoding."""
_WIDTH = 700


def _steps(name, seed):
    """A closed zigzag, long enough to make a whole font worth cutting."""
    numbers = random.Random(f"{name}{seed}")
    points = [(numbers.randrange(600), numbers.randrange(700)) for _ in range(30)]
    return [(x - a, y - b) for (a, b), (x, y) in zip([(0, 0), *points], points, strict=False)]


def _lines(name, seed):
    return [token for step in _steps(name, seed) for token in (*step, "rlineto")]


def _names(letters):
    return [".notdef", *(agl.UV2AGL[ord(letter)] for letter in dict.fromkeys(letters))]


def type_1(letters=LETTERS, seed=0):
    """Each outline lies in a subroutine, whose number is the same in every subset."""

    def entry(program):
        (charstring := T1CharString(program=program)).compile()
        cipher = eexec.encrypt(bytes(4) + charstring.bytecode, 4330)[0]
        return b"%d RD %b" % (len(cipher), cipher)

    subroutines, glyphs, names = [], [], _names(letters)
    for number, name in enumerate(_names(LETTERS), 5):
        drawing = [0, 0, "rmoveto", number, "callsubr", "closepath", "endchar"]
        if name in _ACCENTED:
            drawing = [0, 0, 90, *_ACCENTED[name], "seac"]
        subroutines.append([*_lines(name, seed) * (name in names), "return"])
        if name in names:
            glyphs.append(b"/%b %b ND\n" % (name.encode(), entry([0, _WIDTH, "hsbw", *drawing])))
    listed = enumerate([["return"]] * 5 + subroutines)
    private = b"""\0\0\0\0dup /Private 8 dict dup begin
/RD {string currentfile exch readstring pop} executeonly def
/ND {noaccess def} executeonly def /NP {noaccess put} executeonly def
/BlueValues [] def /MinFeature {16 16} def /password 5839 def
/Subrs %d array
%bND
2 index /CharStrings %d dict dup begin
%bend end readonly put noaccess put dup /FontName get exch definefont pop
mark currentfile closefile
""" % (
        len(subroutines) + 5,
        b"".join(b"dup %d %b NP\n" % (number, entry(it)) for number, it in listed),
        len(glyphs),
        b"".join(glyphs),
    )
    encoded = (it for it in letters if it.isascii())
    clear = b"""%%!PS-AdobeFont-1.0: Shapes
11 dict begin /FontName /Shapes def /FontType 1 def /PaintType 0 def
/FontMatrix [0.001 0 0 0.001 0 0] readonly def /FontBBox {0 0 700 800} readonly def
/Encoding 256 array 0 1 255 {1 index exch /.notdef put} for
%breadonly def
currentdict end
currentfile eexec
""" % "".join(f"dup {ord(it)} /{agl.UV2AGL[ord(it)]} put\n" for it in encoded).encode()
    cipher = eexec.encrypt(private, 55665)[0]
    return (
        "/FontFile",
        clear + cipher,
        {"Length1": len(clear), "Length2": len(cipher), "Length3": 0},
    )


def cff(letters=LETTERS, seed=0, by_cid=False, wrapped=False):
    """With `by_cid`, a letter's CID is its code point."""
    names, charstrings = _names(letters), {}
    for name in names:
        drawing = [0, 0, "rmoveto", *_lines(name, seed)]
        if name in _ACCENTED and not by_cid:
            drawing = [0, 90, *_ACCENTED[name]]
        charstrings[name] = T2CharString(program=[_WIDTH, *drawing, "endchar"])
    if by_cid:
        names = [".notdef", *(f"cid{ord(it):05d}" for it in dict.fromkeys(letters))]
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, dict.fromkeys(letters)), names[1:], strict=True)))
    builder.font.recalcBBoxes = False
    about = {"FontBBox": [0, 0, 700, 800]}
    builder.setupCFF("Shapes", about, dict(zip(names, charstrings.values(), strict=True)), {})
    if by_cid:
        _key_by_cid(builder.font["CFF "].cff[0])
    builder.setupHorizontalMetrics(dict.fromkeys(names, (_WIDTH, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Shapes", "styleName": "Regular"})
    builder.setupPost()
    builder.save(file := io.BytesIO())
    if wrapped:
        return "/FontFile3", file.getvalue(), {"Subtype": Name.OpenType}
    subtype = Name.CIDFontType0C if by_cid else Name.Type1C
    return "/FontFile3", builder.font.getTableData("CFF "), {"Subtype": subtype}


def _key_by_cid(top):
    """With Ghostscript's matrices: the usual one on top, and one that changes nothing below."""
    part = cffLib.FontDict()
    part.Private, part.FontMatrix = top.Private, [1, 0, 0, 1, 0, 0]
    top.ROS, top.CIDCount = ("Adobe", "Identity", 0), 0x200
    top.FDArray, top.FDSelect = cffLib.FDArrayIndex(), cffLib.FDSelect(format=3)
    top.FDArray.append(part)
    top.FDSelect.gidArray = [0] * len(top.charset)
    top.defaults = {key: it for key, it in top.defaults.items() if key != "FontMatrix"}
    del top.Private


def set_in(path, *pages, encoding=Name.WinAnsiEncoding, name="/Shapes"):
    """Each page is a program and its codes: bytes for a simple font, or a list of CIDs."""
    with pikepdf.new() as pdf:
        for (key, data, entries), codes in pages:
            about = Dictionary(FontName=Name(name), Flags=4, CharSet="/A")
            about[key] = pdf.make_stream(data, **entries)
            font = Dictionary(Type=Name.Font, BaseFont=Name(name), Subtype=Name.Type1)
            font.FontDescriptor = pdf.make_indirect(about)
            if isinstance(codes, bytes):
                font.FirstChar, font.LastChar, font.Widths = 0, 255, [_WIDTH] * 256
                if encoding is not None:
                    font.Encoding = encoding
            else:
                font.Subtype, font.DW = Name.CIDFontType0, _WIDTH
                font.CIDSystemInfo = Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
                font = Dictionary(Type=Name.Font, Subtype=Name.Type0, DescendantFonts=[font])
                font.BaseFont, font.Encoding = Name(name), Name("/Identity-H")
                codes = b"".join(cid.to_bytes(2) for cid in codes)
            page = pdf.add_blank_page(page_size=(300, 100))
            page.Resources = Dictionary(Font={"/F": pdf.make_indirect(font)})
            page.Contents = pdf.make_stream(
                b"BT /F 40 Tf 9 30 Td <%b> Tj ET" % codes.hex().encode()
            )
        pdf.save(path)
    return path
