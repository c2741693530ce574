"""Text whose every character is tied to the glyphs that draw it."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.search.matcher import Hit, Matcher
from lembar.pdf.reading.words import Line

NO_GLYPH = -1


@dataclass(slots=True)
class Passage:
    text: str = ""
    glyphs: "array[int]" = field(default_factory=lambda: array("i"))
    """For each character, its glyph's number in the page's table."""
    others: dict[int, Sequence[int]] = field(default_factory=dict)
    """By a character's glyph, those that are read with it: accents, copies, a replaced span."""

    @classmethod
    def joining(cls, parts: Iterable["Passage"]) -> "Passage":
        """Each on a line of its own."""
        whole, texts = cls(), list[str]()
        for part in parts:
            if texts:
                whole.glyphs.append(NO_GLYPH)
            texts.append(part.text)
            whole.glyphs += part.glyphs
            whole.others |= part.others
        whole.text = "\n".join(texts)
        return whole

    def __getitem__(self, stretch: slice) -> "Passage":
        return Passage(self.text[stretch], self.glyphs[stretch], self.others)

    def all_glyphs(self) -> list[int]:
        spelt = zip(self.text, self.glyphs, strict=True)
        own = [it for letter, it in spelt if not letter.isspace() or it in self.others]
        return [
            glyph
            for first in dict.fromkeys(own)
            if first != NO_GLYPH
            for glyph in (first, *self.others.get(first, ()))
        ]


def spelling_of(line: Line) -> tuple[str, list[Letter | None]]:
    """Its text, and each character's letter. A raised or lowered word is set apart by a space."""
    owners: list[Letter | None] = []
    texts, shift = [], 0
    for word in line.words:
        if owners and (word.follows_space or word.shift != shift):
            texts.append(" ")
            owners.append(None)
        shift = word.shift
        texts += [letter.text for letter in word.letters]
        for letter in word.letters:
            owners += _owners(letter) if letter.also else [letter] * len(letter.text)
    return "".join(texts), owners


def _owners(letter: Letter) -> list[Letter | None]:
    """A replacement text that only repeats its glyphs leaves each character to its own glyph."""
    own = [(it, part) for part in letter.parts() for it in part.glyph.character.text]
    if [character for character, _part in own] != list(letter.text.replace(" ", "")):
        return [letter] * len(letter.text)
    parts = (part for _character, part in own)
    return [None if character == " " else next(parts) for character in letter.text]


def letters_found(lines: Iterable[Line], matcher: Matcher) -> Iterator[tuple[Hit, list[Letter]]]:
    """Each match in the lines of a paragraph, with its letters, for a caller that edits them."""
    spelt = [spelling_of(line) for line in lines]
    owners = [owner for _text, some in spelt for owner in (*some, None)]
    for hit in matcher.find("\n".join([text for text, _owners in spelt])):
        yield hit, list(dict.fromkeys(filter(None, owners[hit.start : hit.end])))
