"""Dates as a PDF writes them: ISO 32000, 7.9.4."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone

from lembar.pdf.syntax.objects import text

_DATE = re.compile(r"(?:D:)?(\d{4})" + r"(\d\d)?" * 5 + r"(?:([-+])(\d\d)'?(\d\d)?)?")


def read_date(written: str) -> datetime | None:
    """One without a zone is taken to be in UTC."""
    if found := _DATE.match(written):
        *local, sign, zone_hours, zone_minutes = found.groups()
        year, month, day, hour, minute, second = (int(digits or 0) for digits in local)
        ahead = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
        with suppress(ValueError):
            zone = timezone(-ahead if sign == "-" else ahead)
            return datetime(year, month or 1, day or 1, hour, minute, second, tzinfo=zone)
    return None


def date_string(moment: datetime) -> bytes:
    zone = f"{moment:%z}"
    return text(f"{moment:D:%Y%m%d%H%M%S}{zone[:3]}'{zone[3:5]}'")
