"""Ways to cover a word, and look-alikes that leave it to be seen."""

from pikepdf import Dictionary, Name
from PIL import Image

from tests.support.documents import noise
from tests.support.drawn_pages import line

SECRET = "hushed"
BODY, WORD = line("The salary is", x=20), line(SECRET, x=120)
RECOGNISED = b"q 3 Tr %b%b Q " % (BODY, WORD)
EDGES = (117, 195, 165, 212)
BOX = b"117 195 48 17 re"
PATCH = b"q 48 0 0 17 117 195 cm /I Do Q "
SCAN = b"q 300 0 0 300 0 0 cm /Scan Do Q "


def states():
    return {
        "/Faint": Dictionary(ca=0.4, CA=0.4),
        "/Full": Dictionary(ca=1),
        "/Multiply": Dictionary(BM=Name.Multiply),
        "/Overprint": Dictionary(op=True, OP=True),
    }


def drawn(before=b"", after=b"", words=BODY + WORD, **resources):
    """Each resource is a function of the drawing."""

    def make(drawing):
        made = {kind: of(drawing) for kind, of in resources.items()}
        return drawing.page(b"%b\n%b\n%b" % (before, words, after), ExtGState=states(), **made)

    return make


def annotated(kind, appearance=None, page=None, **entries):
    def make(drawing):
        made = (page or drawn())(drawing)
        annotation = drawing.annotate(made, kind, EDGES, **{"F": 4, **entries})
        if appearance:
            form = drawing.form(appearance, {"BBox": list(EDGES)}, ExtGState=states())
            annotation.AP = Dictionary(N=form)
        return made

    return make


def pictures(patch=None, opacity=None, scan=None):
    def of(drawing):
        mask = {} if opacity is None else {"SMask": drawing.image(Image.new("L", (4, 4), opacity))}
        whole = drawing.image(scan or noise(2, 300))
        return {"/I": drawing.image(patch or noise(1), **mask), "/Scan": whole}

    return of


def clear_sheet(drawing):
    opacity = Image.new("L", (300, 300))
    opacity.paste(255, (117, 88, 165, 105))
    return {"/Scan": drawing.image(Image.new("L", (300, 300)), SMask=drawing.image(opacity))}


def form(content, **entries):
    return lambda drawing: {"/X": drawing.form(content, entries, ExtGState=states())}


def hidden_layer(drawing):
    layer = drawing.object(Type=Name.OCG, Name="Off")
    drawing.pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    return layer


def in_hidden_form(content):
    return lambda drawing: form(content, OC=hidden_layer(drawing))(drawing)


def spot_colours(drawing):
    def spot(name, full):
        tint = drawing.pdf.make_stream(
            b"{pop %b}" % full, FunctionType=4, Domain=[0, 1], Range=[0, 1] * 3
        )
        return [Name.Separation, Name(name), Name.DeviceRGB, tint]

    return {
        "/A": spot("/Navy", b"0 0 .5"),
        "/B": spot("/Gold", b"1 .8 0"),
        "/N": spot("/None", b"0 0 0"),
    }


def hatching(drawing):
    tile = {"BBox": [0, 0, 9, 9], "XStep": 9, "YStep": 9, "Resources": Dictionary()}
    kind = {"PatternType": 1, "PaintType": 1, "TilingType": 1}
    return {"/P": drawing.pdf.make_stream(b"0 0 1 1 re f", **tile, **kind)}


def gradient(_drawing):
    function = Dictionary(FunctionType=2, Domain=[0, 1], C0=[0.2], C1=[0.5], N=1)
    axis = {"ShadingType": 2, "Coords": [0, 0, 300, 0], "Extend": [True, True]}
    return {"/S": Dictionary(ColorSpace=Name.DeviceGray, Function=function, **axis)}


def soft_masked(drawing):
    page = drawn(after=b"/Masked gs %b f" % BOX)(drawing)
    group = drawing.form(b"0 0 9 9 re f", {"Group": Dictionary(S=Name.Transparency)})
    page.Resources.ExtGState.Masked = Dictionary(SMask=Dictionary(S=Name.Alpha, G=group))
    return page


def turned(drawing):
    page = drawn(b".8 .6 -.6 .8 130 -90 cm", BOX + b" f")(drawing)
    page.Rotate = 90
    return page


COVERS = {
    "black box": drawn(after=BOX + b" f"),
    "white box": drawn(after=b"1 g %b f" % BOX),
    "red box": drawn(after=b"0 1 1 0 k %b B" % BOX),
    "abutting boxes": drawn(after=b"117 195 20 17 re f 137 195 28 8 re f 137 203 28 9 re f"),
    "blob": drawn(after=b"110 204 m 110 225 175 225 175 204 c 175 183 110 183 110 204 c f"),
    "thick stroke": drawn(after=b"14 w 117 204 m 165 204 l S"),
    "scribble": drawn(after=b"5 w 116 200 m 165 200 l 165 204 l 116 204 l 116 208 l 165 208 l S"),
    "gradient": drawn(after=b"%b W n /S sh" % BOX, Shading=gradient),
    "picture": drawn(after=PATCH, XObject=pictures()),
    "picture with an opaque mask": drawn(after=PATCH, XObject=pictures(opacity=255)),
    "inline picture": drawn(after=b"48 0 0 17 117 195 cm BI /W 1 /H 1 /BPC 8 /CS /G ID 0 EI"),
    "box in a form": drawn(after=b"/X Do", XObject=form(BOX + b" f")),
    "word in a form": drawn(words=BODY + b"/X Do", after=BOX + b" f", XObject=form(WORD)),
    "clipped flood": drawn(after=b"%b W n 0 0 300 300 re f" % BOX),
    "turned": turned,
    "black multiplied": drawn(after=b"/Multiply gs %b f" % BOX),
    "black on black": drawn(BOX + b" f"),
    "black on printers' black": drawn(b"0 0 0 1 k %b f 0 g" % BOX),
    "white on paper": drawn(words=BODY + b"1 g " + WORD),
    "clipped away": drawn(b"0 0 110 300 re W n"),
    "in a clip's hole": drawn(b"0 0 300 300 re %b W* n" % BOX),
    "hidden layer": drawn(
        words=BODY + b"/OC /L BDC %b EMC" % WORD, Properties=lambda it: {"/L": hidden_layer(it)}
    ),
    "hidden form": drawn(words=BODY + b"/X Do", XObject=in_hidden_form(WORD)),
    "replacement text": drawn(
        words=b"/Span <</ActualText (salary hushed)>> BDC %b%b EMC" % (BODY, WORD),
        after=BOX + b" f",
    ),
    "square": annotated("Square", IC=[0], C=[0]),
    "square with an appearance": annotated("Square", b"1 g %b f" % BOX),
    "text box": annotated("FreeText", C=[1], DA="/Helv 9 Tf 0 g", Contents="none"),
    "ink": annotated("Ink", InkList=[[120, 204, 162, 204]], C=[0], BS={"/W": 14}),
    "black highlight": annotated(
        "Highlight", C=[0], Contents=SECRET, QuadPoints=[117, 212, 165, 212, 117, 195, 165, 195]
    ),
    "filled mark for redaction": annotated("Redact", BOX + b" f"),
    "button": annotated("Widget", BOX + b" f", FT=Name.Btn, Ff=1 << 16, T="cover"),
    "box over a scan": drawn(SCAN, BOX + b" f", RECOGNISED, XObject=pictures()),
    "box between scan and text": drawn(SCAN + BOX + b" f", b"", RECOGNISED, XObject=pictures()),
    "box over a scan over text": drawn(b"", SCAN + BOX + b" f", RECOGNISED, XObject=pictures()),
    "patch on a scan": drawn(SCAN, PATCH, RECOGNISED, XObject=pictures()),
    "square on a scan": annotated(
        "Square", IC=[1], page=drawn(SCAN, b"", RECOGNISED, XObject=pictures())
    ),
    "blank sheet": drawn(
        WORD * 3 + SCAN, words=BODY, XObject=pictures(scan=Image.new("L", (9, 9), 255))
    ),
    "photo over a slide": drawn(WORD + SCAN, words=BODY, XObject=pictures()),
    "clear sheet with a box": drawn(after=SCAN, XObject=clear_sheet),
    "overprinted white": drawn(after=b"/Overprint gs 1 g %b f" % BOX),
}

LOOK_ALIKES = {
    "translucent box": drawn(after=b"/Faint gs %b f" % BOX),
    "multiplied yellow": drawn(after=b"/Multiply gs 1 1 0 rg %b f" % BOX),
    "overprinted yellow": drawn(after=b"/Overprint gs 0 0 1 0 k %b f" % BOX),
    "translucent group": drawn(
        after=b"/Faint gs /X Do",
        XObject=form(b"/Full gs %b f" % BOX, Group=Dictionary(S=Name.Transparency)),
    ),
    "soft mask": soft_masked,
    "hatching": drawn(after=b"/Pattern cs /P scn %b f" % BOX, Pattern=hatching),
    "no ink": drawn(after=b"/N cs 1 sc %b f" % BOX, ColorSpace=spot_colours),
    "ground": drawn(b"1 1 0 rg %b f 0 g" % BOX),
    "white on black": drawn(BOX + b" f", words=BODY + b"1 g " + WORD),
    "white on a picture": drawn(PATCH, words=BODY + b"1 g " + WORD, XObject=pictures()),
    "white on its shadow": drawn(words=BODY + line("HHHHH", x=119) + b"1 g " + WORD),
    "white with an outline": drawn(words=BODY + b"1 g 2 Tr " + WORD),
    "black on white on black": drawn(b"0 0 300 300 re f 1 g 9 190 280 30 re f 0 g"),
    "two spot colours": drawn(b"/A cs 1 sc %b f /B cs 1 sc" % BOX, ColorSpace=spot_colours),
    "strike-out": drawn(after=b"117 203 48 2 re f 2 w 117 198 m 165 198 l S"),
    "half a box": drawn(after=b"117 195 48 8 re f"),
    "dashes": drawn(after=b"[1 9] 0 d 14 w 117 204 m 165 204 l S"),
    "frame": drawn(after=b"2 w %b S" % BOX),
    "even-odd hole": drawn(after=b"112 190 58 27 re %b f*" % BOX),
    "wound hole": drawn(after=b"112 190 58 27 re 165 195 -48 17 re f"),
    "triangle beside it": drawn(after=b"110 230 m 200 230 l 200 190 l 190 215 l f"),
    "box clipped off": drawn(after=b"0 0 300 300 re %b W* n %b f" % (BOX, BOX)),
    "box outside its form": drawn(after=b"/X Do", XObject=form(BOX + b" f", BBox=[0, 0, 9, 9])),
    "box clipped by text": drawn(after=b"7 Tr %b %b f" % (line("x", y=20), BOX)),
    "see-through picture": drawn(after=PATCH, XObject=pictures(opacity=60)),
    "box on a hidden layer": drawn(after=b"/X Do", XObject=in_hidden_form(BOX + b" f")),
    "drawn again": drawn(after=b"1 g %b f 0 g %b" % (BOX, WORD)),
    "drawn in slices": drawn(
        words=BODY + b"q 0 207 300 9 re W n %b Q 0 190 300 17 re W n %b" % (WORD, WORD)
    ),
    "damage": drawn(after=b"l3 x1 zz k9 n %b f" % BOX),
    "yellow highlight": annotated("Highlight", b"1 1 0 rg %b f" % BOX),
    "empty square": annotated("Square", C=[1, 0, 0]),
    "translucent square": annotated("Square", IC=[0], CA=0.3),
    "hidden square": annotated("Square", IC=[0], F=2),
    "button that does not print": annotated(
        "Widget", BOX + b" f", FT=Name.Btn, T="b", F=0, Ff=1 << 16
    ),
    "text over a scan": drawn(SCAN, words=RECOGNISED, XObject=pictures()),
    "text under a scan": drawn(after=SCAN, words=RECOGNISED, XObject=pictures()),
    "plain text under a scan": drawn(after=SCAN, XObject=pictures()),
    "scan on a white ground": drawn(
        after=b"1 g 0 0 300 300 re f" + b" " + SCAN, words=RECOGNISED, XObject=pictures()
    ),
    "scan in layers": drawn(SCAN + PATCH, words=RECOGNISED, XObject=pictures()),
}
