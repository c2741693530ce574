"""Takes what form fields show out of a page's text, for a format that has fields of its own."""

from itertools import groupby
from typing import NamedTuple

from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.words import Line, Word


class FieldValue(NamedTuple):
    frame: ReadingFrame
    phrases: list[Line]


FieldValues = dict[int, FieldValue]
"""By the `id` of each widget."""


def without_field_values(
    frame: ReadingFrame, phrases: list[Line], values: FieldValues
) -> list[Line]:
    """They are added to `values`."""
    kept = []
    for phrase in phrases:
        stretches = [(widget, list(words)) for widget, words in groupby(phrase.words, _widget_of)]
        for widget, words in stretches:
            line = Line.of(words) if len(stretches) > 1 else phrase
            if (
                widget
                and (value := values.setdefault(widget, FieldValue(frame, []))).frame is frame
            ):
                value.phrases.append(line)
            else:
                kept.append(line)
    return kept


def _widget_of(word: Word) -> int | None:
    annotation = word.text_run.annotation
    return id(annotation) if annotation and subtype_of(annotation) == "/Widget" else None
