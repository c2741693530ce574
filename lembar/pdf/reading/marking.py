"""What a content stream says of a painted item besides its look: its tag, layer and place."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.marked_content import mcid_and_texts, optional_content_of
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.syntax.objects import Dictionary, as_dict

Visibility = Literal["visible", "hidden_layer", "clipped", "covered", "invisible"]
"""Covered text is painted over, or has the colour of its ground. A scan's text is invisible."""
StreamPlace = tuple[Dictionary, int]
"""The page or form whose content paints an item, and how many items that content paints before."""


class ActualText:
    """An ActualText (ISO 32000, 14.9.4), which stands for all the glyphs of its span."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spells_unseen = False
        """Whether any of those glyphs does not show, once `mark_covered` has found them."""


@dataclass(slots=True, eq=False)
class MarkedContentState:
    """What the open marked content says of all that is drawn in it. It is never changed."""

    mcid: int | None = None
    is_artifact: bool = False
    is_hidden: bool = False
    """It is on a layer that is off."""
    replacement: ActualText | None = None
    layer: Dictionary | None = None
    """The innermost optional content group or membership dictionary: 8.11.2."""

    def on_layer(
        self, entry: object, visibility: OptionalContentVisibility | None
    ) -> "MarkedContentState":
        if not (entry and (layer := as_dict(entry))):
            return self
        is_off = bool(visibility and visibility.hides(layer))
        return replace(self, is_hidden=self.is_hidden or is_off, layer=layer)


def follow_marks(
    instruction: Instruction,
    scope: ContentScope,
    markings: list[MarkedContentState],
    visibility: OptionalContentVisibility | None,
) -> Iterable[str]:
    """Opens or closes one of the `markings`. Gives the words among its properties."""
    if instruction.operator == b"EMC":
        if len(markings) > 1:
            markings.pop()
        return ()
    mcid, texts = mcid_and_texts(instruction, scope)
    if instruction.operator != b"DP":
        outer = markings[-1]
        marking = MarkedContentState(
            mcid if mcid is not None and len(scope.ancestors) <= 1 else outer.mcid,
            outer.is_artifact or instruction.source.lstrip().startswith(b"/Artifact"),
            outer.is_hidden,
            outer.replacement
            or (ActualText(texts["/ActualText"]) if "/ActualText" in texts else None),
            outer.layer,
        )
        layer = optional_content_of(instruction, scope.resources)
        markings.append(marking.on_layer(layer, visibility) if layer else marking)
    return texts.values()
