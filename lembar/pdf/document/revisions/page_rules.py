"""What an update did to the pages, and what it laid over them."""

from dataclasses import dataclass

from lembar.pdf.document.annotations.entries import AnnotationFlag, has_flag, is_shown, subtype_of
from lembar.pdf.document.geometry import area, grown
from lembar.pdf.document.revisions.changes import ACTION_KEYS, Changes, Overlay, OverlayKind
from lembar.pdf.document.revisions.object_diff import ObjectDiff
from lembar.pdf.document.revisions.revision import ObjectKey, Revision
from lembar.pdf.document.signatures import full_name
from lembar.pdf.syntax.objects import Dictionary, as_array, as_int, as_rectangle, inherited

# ISO 32000, table 171.
_MARKUP_SUBTYPES = frozenset(
    [
        "/Text",
        "/FreeText",
        "/Line",
        "/Square",
        "/Circle",
        "/Polygon",
        "/PolyLine",
        "/Highlight",
        "/Underline",
        "/Squiggly",
        "/StrikeOut",
        "/Caret",
        "/Stamp",
        "/Ink",
        "/Popup",
        "/FileAttachment",
        "/Sound",
        "/Redact",
    ]
)


@dataclass
class PageRules:
    old: Revision
    new: Revision
    diff: ObjectDiff
    changes: Changes

    def apply(self) -> None:
        before, after = self.old.page_tree.keys(), self.new.page_tree.keys()
        self.changes.note("other", not before or before != after)
        for page in before & after:
            self._page(page)

    def _page(self, page: int) -> None:
        old, new = self.old, self.new
        before, after = old.annotations_on(page), new.annotations_on(page)
        # With a new annotation, a page is given an order for the Tab key.
        apart = {"/Annots", "/Tabs"} if after.keys() - before.keys() else {"/Annots"}
        keys = self.diff.differing(old.page_tree[page], new.page_tree[page], apart)
        # Their order is the order in which they cover one another.
        is_shuffled = [at for at in before if at in after] != [at for at in after if at in before]
        self.changes.note("other", keys or is_shuffled)
        for place in before.keys() | after.keys():
            self._annotation(page, place, before.get(place), after.get(place))

    def _annotation(
        self, page: int, place: ObjectKey, old: Dictionary | None, new: Dictionary | None
    ) -> None:
        subtypes = {subtype_of(annotation) for annotation in (old, new) if annotation is not None}
        if subtypes == {"/Widget"}:
            if new is None or (old is None and place in self.old.fields):
                self.changes.note("other")  # It has gone, or has come from another page.
            else:
                self._widget(page, old, new)
        elif keys := self.diff.differing(old or Dictionary(), new or Dictionary()):
            is_comment = subtypes <= _MARKUP_SUBTYPES and (new is None or not keys & ACTION_KEYS)
            self.changes.note("comments" if is_comment else "other")
            self.changes.replaces_comments |= old is not None
            if new is not None and subtypes != {"/Popup"}:
                self._lay_over(page, new, "comment")

    def _widget(self, page: int, old: Dictionary | None, new: Dictionary) -> None:
        """Whether the field may come or change at all is for the form's rules to say."""
        if old is None:
            if self._lay_over(page, new, "signature_box"):
                self.changes.note("signature_box")
                self.changes.fields.add(full_name(new))
        elif self.diff.differing(old, new):
            appears = is_shown(new) and not is_shown(old)
            self._lay_over(page, new, "signature_box" if appears else "field")

    def _lay_over(self, page: int, annotation: Dictionary, kind: OverlayKind) -> bool:
        """Whether it may show. Each viewer mends a faulty rectangle in its own way."""
        rectangle = as_rectangle(annotation.get("/Rect"))
        if rectangle is None or len(as_array(annotation.get("/Rect"))) != 4:
            self.changes.note("unknown")
            return True
        if not area(rectangle):
            return False
        is_turned = as_int(inherited(self.new.page_tree[page], "/Rotate")) % 360
        if is_turned and has_flag(annotation, AnnotationFlag.NO_ROTATE):
            left, bottom, right, top = rectangle  # It swings round its top left corner.
            reach = max(right - left, top - bottom)
            rectangle = grown((left, top, left, top), reach, reach)
        self.changes.overlays.add(Overlay(page, rectangle, kind))
        return True
