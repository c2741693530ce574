"""What reading has to know of writing systems."""

import re

_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u30ff\u31f0-\u9fff\uf900-\ufaff\ufe10-\ufe4f"
    "\uff00-\uff9f\U00020000-\U0003ffff]"
)
RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
SENTENCE_END = re.compile(r"[.!?:;。！？：؟।…][\"'”’»)\]」』）]*[⁰¹²³⁴-⁹]*$")
_LONGEST_ENDING = 12


def is_unspaced(text: str) -> bool:
    """Whether it holds a script that writes no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def ends_a_sentence(text: str) -> bool:
    return not text[-1:].isalpha() and SENTENCE_END.search(text[-_LONGEST_ENDING:]) is not None
