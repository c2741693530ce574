"""The families of operators: ISO 32000, table 50."""

BUILDS_PATH = {b"m": 2, b"l": 2, b"c": 6, b"v": 4, b"y": 4, b"re": 4, b"h": 0}
"""With the count of each one's operands."""
CLIPS = (b"W", b"W*")
FILLS = frozenset((b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"))
STROKES = frozenset((b"S", b"s", b"B", b"B*", b"b", b"b*"))
ENDS_PATH = FILLS | STROKES | {b"n"}
BEGINS_MARKED_CONTENT = (b"BMC", b"BDC")


SHOWS_TEXT = frozenset((b"Tj", b"TJ", b"'", b'"'))

KNOWN = frozenset(
    (
        *(*BUILDS_PATH, *CLIPS, *ENDS_PATH, *BEGINS_MARKED_CONTENT, *SHOWS_TEXT),
        *b"w J j M d ri i gs q Q cm BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* d0 d1".split(),
        *b"CS cs SC SCN sc scn G g RG rg K k sh BI Do MP DP EMC BX EX".split(),
    )
)
