"""Removes optional content that is off when the file opens: hidden layers. ISO 32000, 8.11."""

from collections.abc import Sequence

from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.marked_content import optional_content_of
from lembar.pdf.content.operators import CLIPS
from lembar.pdf.content.resource_usage import drawn_content
from lembar.pdf.content.rewriter import ContentRewriter, MarkedContent, RewrittenStream
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import dictionaries, remove_everywhere
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.syntax.objects import Stream, as_array, as_dict, as_text, put


def remove_hidden_layers(document: Document) -> list[str]:
    """Their names."""
    visibility = OptionalContentVisibility(document)
    if not visibility.hidden:
        return []
    annotations = annotations_of(document)
    remove_annotations(
        document,
        [annotation for annotation in annotations if visibility.hides(annotation.get("/OC"))],
    )
    eraser = _HiddenLayerEraser(document, visibility)
    for drawn in drawn_content(document):
        eraser.rewrite(drawn.scope)
    eraser.finish()
    for rule in dictionaries(document):
        # What such a rule shows would vanish, or flicker, once its hidden layers are gone.
        layers = [rule.get("/VE"), rule.get("/OCGs")]
        if rule.get("/Type") == "/OCMD" and visibility.mentions_hidden(layers):
            put(rule, dict.fromkeys(("/VE", "/OCGs", "/P")))
    remove_everywhere(document, visibility.hidden)
    if not as_array(as_dict(document.catalog.get("/OCProperties")).get("/OCGs")):
        put(document.catalog, {"/OCProperties": None})
    return [as_text(layer.get("/Name")) for layer in visibility.hidden]


class _HiddenLayerEraser(ContentRewriter):
    """Hidden content still sets the state for what follows."""

    enters_forms = False

    def __init__(self, document: Document, visibility: OptionalContentVisibility) -> None:
        super().__init__(document)
        self._hides = visibility.hides

    def opened(self, marked: MarkedContent, at: RewrittenStream) -> None:
        marked.is_dropped = _is_hidden(at) or self._hides(
            optional_content_of(marked.opening, at.scope.resources)
        )

    def new_glyphs(
        self, run: GlyphRun, state: GraphicsState, at: RewrittenStream
    ) -> Sequence[Glyph] | None:
        return () if _is_hidden(at) else None

    def new_path(
        self, painter: Instruction, state: GraphicsState, at: RewrittenStream
    ) -> bytes | None:
        if not _is_hidden(at):
            return None
        clips = any(step.operator in CLIPS for step in at.scope.path)
        return b" ".join([*map(bytes, at.scope.path), b"n"]) if clips else b""

    def new_xobject(self, drawn: Stream, state: GraphicsState, at: RewrittenStream) -> bytes | None:
        is_hidden = _is_hidden(at) or self._hides(drawn.get("/OC"))
        return self.replace_xobject(drawn, None, at) if is_hidden else None

    def new_instruction(self, instruction: Instruction, at: RewrittenStream) -> bytes | None:
        return b"" if instruction.operator in (b"sh", b"MP", b"DP") and _is_hidden(at) else None


def _is_hidden(at: RewrittenStream) -> bool:
    return any(marked.is_dropped for marked in at.marked)
