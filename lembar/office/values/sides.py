"""A column that says DB or CR beside each amount, and so gives that its sign."""

from collections.abc import Iterator

from lembar.office.values.amounts import amount_in

_SIDES = (
    ({"DB", "DR", "DEBIT", "DEBET"}, {"CR", "KR", "CREDIT", "KREDIT"}),
    ({"D"}, {"C", "K"}),
    ({"S"}, {"H"}),
    ({"AF"}, {"BIJ"}),
)
"""The debits and the credits of each way to write them."""
_ALONE = {"DB", "DR", "CR"}
"""As printed. These may stand against blanks, where "D" is a grade and "Dr" a title."""
_LONGEST = 7


def negated_cells(rows: list[list[str]], heading_rows: int) -> Iterator[tuple[int, int]]:
    """The rows and columns of the amounts that a column beside them makes negative."""
    body = range(heading_rows, len(rows))
    width = min(map(len, rows))
    for x in range(width):
        if any(len(rows[y][x]) > _LONGEST for y in body):
            continue
        marks = {y: rows[y][x].rstrip(".") for y in body if rows[y][x]}
        if not (negative := _negative_rows(marks, len(body))):
            continue
        beside = (it for it in (x - 1, x + 1) if 0 <= it < width)
        for column in beside:
            amounts = [amount_in(rows[y][column]) for y in marks]
            sums = [it for it in amounts if it and not (it.signs or it.side or it.digits.isdigit())]
            # OCR may misread one, and a whole sum has no separator.
            if 2 * len(sums) > len(amounts) and all(rows[y][column] for y in marks):
                yield from ((y, column) for y in negative)
                break


def _negative_rows(marks: dict[int, str], row_count: int) -> list[int]:
    printed = set(marks.values())
    used = {it.upper() for it in printed}
    if printed == {"CR"}:
        # A card's statement marks only its credits, which count against the other rows.
        return list(marks) if 2 * len(marks) < row_count - 1 else []
    for debits, credits in _SIDES:
        if used <= debits | credits and (printed <= _ALONE or (used & debits and used & credits)):
            return [y for y, it in marks.items() if it.upper() in debits]
    return []
