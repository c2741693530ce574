"""Counting what a PDF still holds, with pikepdf."""

from collections import Counter

import pikepdf

KINDS = ("bookmarks", "working links", "working destinations", "tags", "layers")


def count_structure(paths):
    counts = Counter()
    for path in paths:
        with pikepdf.open(path) as pdf:
            root, named = pdf.Root, _named_destinations(pdf.Root)
            pages = {page.objgen for page in pdf.pages}
            annotations = [it for page in pdf.pages for it in page.get("/Annots") or []]
            counts["bookmarks"] += _count(root.get("/Outlines"), "/Title", ("/First", "/Next"))
            counts["working links"] += sum(_target(it, named) in pages for it in annotations)
            counts["working destinations"] += sum(_page(it) in pages for it in named.values())
            counts["tags"] += _count(root.get("/StructTreeRoot"), "/S", ("/K",))
            counts["layers"] += len(root.get("/OCProperties", {}).get("/OCGs", []))
    return [counts[kind] for kind in KINDS]


def _named_destinations(root):
    named = {name[1:]: target for name, target in root.get("/Dests", {}).items()}
    tree = root.get("/Names", {}).get("/Dests")
    return named if tree is None else named | dict(pikepdf.NameTree(tree).items())


def _target(link, named):
    if not isinstance(link, pikepdf.Dictionary):
        return None
    target = link.A.get("/D") if "/A" in link else link.get("/Dest")
    if isinstance(target, pikepdf.Name | pikepdf.String):
        target = named.get(str(target).removeprefix("/"))
    return _page(target)


def _page(target):
    if isinstance(target, pikepdf.Dictionary):
        target = target.get("/D")
    return getattr(target[0], "objgen", None) if isinstance(target, pikepdf.Array) else None


def _count(top, telling_key, onward_keys):
    count, pending, seen = 0, [top], set()
    while pending:
        node = pending.pop()
        if isinstance(node, pikepdf.Array):
            pending.extend(node)
        elif isinstance(node, pikepdf.Dictionary) and node.objgen not in seen:
            seen.update([node.objgen] if node.is_indirect else [])
            count += telling_key in node
            pending += map(node.get, onward_keys)
    return count
