"""What the editor is given, and what it leaves behind for the steps that follow."""

from dataclasses import dataclass, field

from pypdf.generic import StreamObject

from tools.core.content.fonts import Fonts
from tools.core.document import Document
from tools.core.objects import Rectangle, reference_to
from tools.secure.redaction.marks import Marks
from tools.secure.redaction.matcher import Matcher
from tools.secure.removal.tags import TaggedContent


@dataclass
class Edits:
    """Shared by all the editing of one document."""

    document: Document
    matcher: Matcher
    fonts: Fonts = field(default_factory=Fonts)
    tagged: set[TaggedContent] = field(default_factory=set)
    successors: dict[int, object] = field(default_factory=dict)
    """An edited copy, or None, by the `id` of each image or form that had something covered."""

    def note_changed(self, original: StreamObject, copy: StreamObject | None) -> None:
        # An inline image is no object of the document, and its `id` will be another's.
        if reference_to(original) is not None:
            self.successors[id(original)] = copy


@dataclass
class Target:
    """What to clear in one page or appearance."""

    marks: Marks
    origins: Marks = field(default_factory=Marks)
    """Of the glyphs whose ink is under the marks. Only a renderer knows where ink is."""
    disturbed: list[Rectangle] = field(default_factory=list)
    """Filled in by the editing: where the text that can be copied was meant to change."""
