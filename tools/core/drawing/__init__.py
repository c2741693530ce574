"""Drawing in seen space: a `Canvas` gathers operators, and a `Stamper` puts them on pages."""

from tools.core.drawing.canvas import Artifact, Canvas
from tools.core.drawing.stamper import Stamper

__all__ = ["Artifact", "Canvas", "Stamper"]
