"""A part of an Office file as a tree that can be edited and written again."""

import io
from collections.abc import Callable, Iterable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from lembar.office.opening import damaged_package

_XML = "http://www.w3.org/XML/1998/namespace"


class XmlPart:
    """It keeps the prefixes, which attributes such as `mc:Ignorable` quote."""

    def __init__(self, content: bytes) -> None:
        """Broken markup gives an empty root: the layout tells of the parts that it cannot read."""
        self._namespaces = {"xml": _XML}
        self.root = Element("none")
        try:
            for event, item in ElementTree.iterparse(io.BytesIO(content), ("start-ns", "end")):
                if event == "start-ns":
                    self.declare(*item)
                else:
                    last = item
            self.root = last
        except (ElementTree.ParseError, ValueError, LookupError):
            pass

    def declare(self, prefix: str, namespace: str) -> None:
        while namespace and self._namespaces.setdefault(prefix, namespace) != namespace:
            prefix += "n"

    def written(self) -> bytes:
        """Last, as it leaves the tree's names prefixed."""
        prefixes = {namespace: prefix for prefix, namespace in sorted(self._namespaces.items())}

        def prefixed(name: str) -> str:
            namespace, _brace, own = name.removeprefix("{").rpartition("}")
            return f"{prefixes[namespace]}:{own}".removeprefix(":") if namespace else name

        for element in self.root.iter():
            element.tag = prefixed(element.tag)
            element.attrib = {prefixed(name): value for name, value in element.items()}
        for prefix, namespace in self._namespaces.items():
            if namespace != _XML:
                self.root.set(f"xmlns:{prefix}".removesuffix(":"), namespace)
        try:
            written: bytes = ElementTree.tostring(self.root, "utf-8", xml_declaration=True)
        except RecursionError:
            raise damaged_package() from None
        return written


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    """In whichever namespace."""
    stated = () if element is None else element.items()
    return next((value for key, value in stated if key.rpartition("}")[2] == name), None)


def element_like(relative: Element, name: str, text: str | None = None) -> Element:
    """A new one in the namespace of another."""
    made = Element(relative.tag.removesuffix(local_name(relative)) + name)
    made.text = text
    return made


def text_element(relative: Element, text: str) -> Element:
    made = element_like(relative, "t", text)
    made.set(f"{{{_XML}}}space", "preserve")
    return made


def replace_elements(root: Element, replacements: Callable[[Element], Iterable[Element]]) -> None:
    """From the inside out, so an element is asked about once its content is settled."""
    for parent in reversed(list(root.iter())):
        if len(parent):
            parent[:] = [it for child in parent for it in replacements(child)]


def remove_elements(root: Element, is_unwanted: Callable[[Element], bool]) -> None:
    replace_elements(root, lambda it: () if is_unwanted(it) else (it,))
