"""What a person calls each field of a form: its tooltip, the words printed by it, or its name."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from lembar.pdf.document.annotations.entries import is_shown
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import Field, Widget, read_fields
from lembar.pdf.document.geometry import read_rectangle
from lembar.pdf.operations.forms.printed_labels import PrintedLabel, PrintedLabels
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.reader import Reader
from lembar.pdf.syntax.objects import as_text

_MADE_BY_A_PROGRAM = re.compile(
    r"\S*[_\[]\S*|[a-z]+\d+|(?:text|check|combo|list|radio)? ?(?:box|field|button)? ?\d*|undefined",
    re.IGNORECASE,
)
_LONGEST = 160
# How surely each kind of name means its field, beside 1 for a tooltip, a label or a full name.
_NUMBERED_LABEL_WEIGHT, _PARTIAL_NAME_WEIGHT, _NEARBY_WORDS_WEIGHT = 0.99, 0.95, 0.85


@dataclass
class LabelledField:
    field: Field
    label: str
    """No other field of the form has it."""
    names: list[tuple[str, float]]
    """All that it may be called, each with how surely that means this field."""
    choices: list[str]
    """For each widget of a tick or a radio button, the words printed by it."""


class FormLabels:
    def __init__(self, document: Document) -> None:
        self._reader = Reader(document, annotations=False)
        self.fields = [it for it in read_fields(document) if it.kind not in ("button", "signature")]
        self._boxes: dict[int, Extent] = {}
        self._widgets: dict[int, list[Widget]] = defaultdict(list)
        for field in self.fields:
            for widget in field.widgets:
                self._widgets[widget.page].append(widget)
        self._printed: dict[int, PrintedLabels] = {}

    @staticmethod
    @lru_cache(maxsize=1)
    def of(document: Document) -> "FormLabels":
        """Kept, as a panel asks again at each change of an answer."""
        return FormLabels(document)

    def named(self, *, thorough: bool = True) -> list[LabelledField]:
        """Unless `thorough`, the page is not read for a field whose tooltip says enough."""
        named = [self._named(field, thorough) for field in self.fields]
        uses: Counter[str] = Counter()
        for field in named:
            uses[field.label] += 1
            if uses[field.label] > 1:
                field.label += f" ({uses[field.label]})"
                field.names.append((field.label, _NUMBERED_LABEL_WEIGHT))
        return named

    def printed_on(self, index: int) -> PrintedLabels:
        if index not in self._printed:
            text_page = self._reader.text_page(index)
            to_frame = text_page.display_list.to_viewport @ text_page.frame.from_viewport
            for widget in self._widgets[index]:
                rectangle = read_rectangle(widget.entries.get("/Rect")) or (0, 0, 0, 0)
                self._boxes[id(widget)] = Extent(*to_frame.rectangle(rectangle))
            shown = [self._boxes[id(it)] for it in self._widgets[index] if is_shown(it.entries)]
            self._printed[index] = PrintedLabels(text_page.phrases, shown)
        return self._printed[index]

    def box_of(self, widget: Widget) -> Extent:
        """In the frame of its page's words."""
        self.printed_on(widget.page)
        return self._boxes[id(widget)]

    def _named(self, field: Field, thorough: bool) -> LabelledField:
        name, tooltip = as_text(field.entry("/T")), " ".join(as_text(field.entry("/TU")).split())
        tooltip = "" if _MADE_BY_A_PROGRAM.fullmatch(tooltip) else tooltip
        is_group = field.is_toggle and len(set(field.state_keys)) > 1
        printed, choices = PrintedLabel(""), []
        if thorough or is_group or not tooltip:
            first, page = field.widgets[0], self.printed_on(field.widgets[0].page)
            if field.is_toggle:
                choices = [
                    self.printed_on(it.page).of_tick(self.box_of(it)).label for it in field.widgets
                ]
            if is_group:
                boxes = [self.box_of(it) for it in field.widgets if it.page == first.page]
                printed = PrintedLabel(page.question_of(boxes))
            else:
                printed = PrintedLabel(choices[0]) if choices else page.of_box(self.box_of(first))
        label = tooltip or printed.label.strip(" :*")[:_LONGEST] or field.label or field.key
        names = [(tooltip, 1), (printed.label, 1), (field.key, 1), (name, _PARTIAL_NAME_WEIGHT)]
        names += [(other, _NEARBY_WORDS_WEIGHT) for other in printed.others]
        return LabelledField(field, label, [pair for pair in names if pair[0]], choices)
