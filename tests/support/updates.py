"""Changes that pyHanko's writer appends to a signed file, for `certificates.update`."""

import io

from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.generic import pdf_name


def parsed(source):
    return generic.read_object(io.BytesIO(source.encode() + b" "), generic.TrailerReference(None))


def annotate(entries):
    def change(writer, page):
        page["/Annots"].append(writer.add_object(parsed(f"<<{entries} /Rect [9 9 99 99]>>")))
        writer.update_container(page["/Annots"])

    return change


def set_in_field(key, value):
    def change(writer, page):
        field = page["/Annots"][0].get_object()
        field[pdf_name(key)] = parsed(value)
        writer.update_container(field)

    return change


def set_in_page(key, value):
    def change(writer, page):
        page[pdf_name(key)] = parsed(value)
        writer.update_container(page)

    return change


def paint_over(writer, _page):
    cover = generic.StreamObject(stream_data=b"1 g 0 0 600 900 re f")
    writer.add_stream_to_page(0, writer.add_object(cover))


def swap_font(writer, page):
    font = next(iter(page["/Resources"]["/Font"].values())).get_object()
    font[pdf_name("/BaseFont")] = pdf_name("/Symbol")
    writer.update_container(font)


def add_script(writer, _page):
    writer.root[pdf_name("/OpenAction")] = parsed("<</S /JavaScript /JS (1)>>")
    writer.update_root()


def retitle(writer, _page):
    writer.set_info(parsed("<</Title (Another contract)>>"))


def drop_field(writer, page):
    del page["/Annots"][0]
    writer.update_container(page["/Annots"])


fill = set_in_field("/V", "(1000)")
hide_field = set_in_field("/F", "2")
comment = annotate("/Subtype /Square")


def set_in(key, value, *path):
    """In the catalog, or in what the keys of `path` lead to. None removes the entry."""

    def change(writer, _page):
        holder = writer.root
        for step in path:
            holder = holder[step].get_object()
        if value is None:
            del holder[key]
        else:
            holder[pdf_name(key)] = value(writer) if callable(value) else parsed(value)
        writer.update_container(holder)

    return change


def stream(data, entries=""):
    return lambda writer: writer.add_object(generic.StreamObject(parsed(f"<<{entries}>>"), data))


def white_appearance(writer):
    picture = stream(b"1 g 0 0 1 1 re f", "/Subtype /Form /BBox [0 0 1 1]")(writer)
    return generic.DictionaryObject({pdf_name("/N"): picture})


def add_widget(entries, *, listed=True, **made):
    """Each of `made` gives an entry's value, from the writer."""

    def change(writer, _page):
        widget = parsed(f"<</Subtype /Widget /F 4 {entries}>>")
        widget.update({pdf_name(f"/{key}"): make(writer) for key, make in made.items()})
        reference = writer.add_object(widget)
        writer.register_annotation(writer.find_page_for_modification(0)[0], reference)
        if listed:
            writer.root["/AcroForm"]["/Fields"].append(reference)
            writer.update_container(writer.root["/AcroForm"]["/Fields"])

    return change


def indirect(source):
    return lambda writer: writer.add_object(parsed(source))
