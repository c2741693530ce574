"""Whether a line reads as running text, and not as a label or an entry."""

from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

_NOT_ASCII_LETTERS = bytes(it for it in range(128) if not chr(it).isalpha())


def is_prose(line: Line) -> bool:
    if line.right - line.left <= LAYOUT.prose_line_min_width * line.size:
        return False
    text, is_wordy = line.text, len(line.words) >= LAYOUT.prose_line_min_words
    if text.isascii():
        letters = len(text.encode().translate(None, _NOT_ASCII_LETTERS))
    else:
        letters = sum(map(str.isalpha, text))
        is_wordy = is_wordy or len(text) > LAYOUT.prose_line_min_characters
    return is_wordy and letters > LAYOUT.prose_line_min_letter_share * len(text)
