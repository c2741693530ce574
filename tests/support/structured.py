"""Adding document structure to a PDF. Each function changes the file and returns its path."""

import pikepdf
from pikepdf import Array, Dictionary, Name

from tests.support.documents import editing


def tag(path, word="Leaf", role="/Figure"):
    """Page n becomes a `/Picture`, described as "Leaf picture n". Its links are tagged too."""
    with editing(path) as pdf:
        root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        top = pdf.make_indirect(Dictionary(S=Name.Document, P=root, K=[]))
        parents = []
        for number, page in enumerate(pdf.pages, 1):
            page.contents_add(b"/Picture <</MCID 0>> BDC ", prepend=True)
            page.contents_add(b" EMC")
            element = Dictionary(S=Name.Picture, P=top, Pg=page.obj, K=0)
            element.Alt = f"{word} picture {number}"
            top.K.append(pdf.make_indirect(element))
            page.StructParents = len(parents)
            parents.append(Array([top.K[-1]]))
            for link in page.get("/Annots", []):
                pointer = Dictionary(Type=Name.OBJR, Obj=link, Pg=page.obj)
                top.K.append(pdf.make_indirect(Dictionary(S=Name.Link, P=top, K=pointer)))
                link.StructParent = len(parents)
                parents.append(top.K[-1])
        root.K, root.RoleMap = top, Dictionary(Picture=Name(role))
        pairs = [part for pair in enumerate(parents) for part in pair]
        root.ParentTree = pdf.make_indirect(Dictionary(Nums=pairs))
        pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, Dictionary(Marked=True)
    return path


def hide_a_black_square(path, name="Hidden", by_base_state=False):
    """Covers the bottom left corner of the first page, on a layer that is off."""
    with editing(path) as pdf:
        layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name=name))
        view = Dictionary(BaseState=Name.OFF) if by_base_state else Dictionary(OFF=[layer])
        view.Order = [layer]
        pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=view)
        pdf.pages[0].Resources.Properties = Dictionary(Layer=layer)
        pdf.pages[0].contents_add(b"/OC /Layer BDC 0 0 300 300 re f EMC")
    return path


def label(path, front_matter=2, prefix=""):
    """Roman numerals first, then pages counted from 1 behind the prefix."""
    with editing(path) as pdf:
        rules = [0, Dictionary(S=Name.r), front_matter, Dictionary(S=Name.D, P=prefix)]
        pdf.Root.PageLabels = Dictionary(Nums=rules)
    return path


def name_destinations(path, in_tree=True):
    """Makes the links and bookmarks of a `book` lead to their pages through the names "page<n>"."""
    with editing(path) as pdf:
        named = {f"page{n}": Array([page.obj, Name.Fit]) for n, page in enumerate(pdf.pages, 1)}
        for holder in pdf.objects:
            if isinstance(holder, Dictionary) and "/Dest" in holder:
                name = f"page{pikepdf.Page(holder.Dest[0]).index + 1}"
                del holder.Dest
                holder.A = Dictionary(S=Name.GoTo, D=name if in_tree else Name(f"/{name}"))
        if in_tree:
            pairs = [part for pair in sorted(named.items()) for part in pair]
            pdf.Root.Names = Dictionary(Dests=pdf.make_indirect(Dictionary(Names=pairs)))
        else:
            pdf.Root.Dests = Dictionary({f"/{name}": target for name, target in named.items()})
    return path
