"""A page's image XObjects and inline images (ISO 32000, 8.9), and drawing one in another place."""

from collections.abc import Sequence
from dataclasses import dataclass

from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.content.state_replay import ClipPath
from lembar.pdf.document.geometry import (
    UNIT_SQUARE,
    Box,
    Matrix,
    PageView,
    contains,
    grown,
    intersection,
)
from lembar.pdf.graphics.images import EmbeddedImage
from lembar.pdf.syntax.objects import Dictionary, Rectangle

_LEAST_SIDE = 5
"""In points. Anything thinner is a rule or a speck."""
_ROUNDING, _CLIP_OVERHANG = 0.01, 2
"""In user space units. A clipping path that stands out further is not the picture's own."""
_POINTS_IN_RECTANGLE = 5
"""Its first corner may come again at the end."""


@dataclass(frozen=True, eq=False)
class EditablePicture:
    order: int
    """Among the images that the page draws."""
    shown: Rectangle
    """What no clip has cut off, in user space."""


@dataclass(frozen=True)
class PictureChange:
    picture: EditablePicture
    box: Box | None
    """In viewport space. None deletes it."""
    image: EmbeddedImage | None = None


def pictures_of(page: Dictionary, view: PageView) -> list[EditablePicture]:
    states = (
        state
        for scope, instruction, state in ContentScope.of(page).walk()
        if instruction.operator == b"BI"
        or ((drawn := scope.drawn_by(instruction)) is not None and not is_form(drawn))
    )
    pictures = []
    for order, state in enumerate(states):
        within = intersection(state.clip, view.visible) if state.clip else view.visible
        shown = within and intersection(state.ctm.rectangle(UNIT_SQUARE), within)
        if shown and min(shown[2] - shown[0], shown[3] - shown[1]) * view.unit >= _LEAST_SIDE:
            pictures.append(EditablePicture(order, shown))
    return pictures


def placement_operators(
    change: PictureChange, ctm: Matrix, clips: Sequence[ClipPath], view: PageView
) -> bytes:
    """What has to come before the `Do`. The clips that crop the picture go with it."""
    assert change.box
    if image := change.image:
        return _concatenating(image.onto(change.box.fit(image.width, image.height)) @ view.to_user)
    shown = change.picture.shown
    moved = view.to_viewport @ Matrix.between(view.viewport_box(shown), change.box) @ view.to_user
    crop = Box.from_edges(shown)
    lines = [_concatenating(moved)]
    if not contains(grown(shown, _ROUNDING, _ROUNDING), ctm.rectangle(UNIT_SQUARE)):
        lines.append(serialize_operands(crop.left, crop.top, crop.width, crop.height) + b" re W n")
    reach = grown(shown, _CLIP_OVERHANG, _CLIP_OVERHANG)
    for path, operator in clips:
        is_shape = sum(len(subpath.points) for subpath in path.subpaths) > _POINTS_IN_RECTANGLE
        if is_shape and path.bounds and contains(reach, path.bounds):
            inside, back = _concatenating(path.matrix), _concatenating(path.matrix.inverse())
            lines += [inside, bytes(path), operator + b" n", back]
    return b"\n".join([*lines, _concatenating(ctm)])


def _concatenating(matrix: Matrix) -> bytes:
    return serialize_operands(*matrix) + b" cm"
