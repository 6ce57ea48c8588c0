"""Brightspace writes a submission's time in the language and format of whoever downloads it."""

import re
from datetime import datetime
from functools import cache

from babel.dates import get_month_names

LANGUAGES = ("en", "nl", "fr", "es", "pt", "de", "sv", "da", "nb", "tr", "cy")
# A file's name cannot always hold a colon, so 8:03 is also written 803, 8_03 or 8 h 03.
CLOCK = r"(\d\d?)(?:[^\d/]| h )?(\d\d)(?:[^\w/]?([AaPp])\.? ?[Mm]\.?)?"
TIME = rf"(?:(?! - )[^/])*?20\d\d(?:(?! - )[^/])*? {CLOCK}"


@cache
def read_time(text: str) -> str:
    """ "Oct 5, 2026 803 PM" -> "2026-10-05 20:03:00". Returns "" unless there is one reading."""
    match = re.fullmatch(rf"(.*20\d\d.*?) {CLOCK}", text.strip())
    if not match or not (date := _date(match[1])):
        return ""
    hour = int(match[2])
    if match[4]:
        hour = hour % 12 + (12 if match[4] in "Pp" else 0)
    try:
        return str(datetime(*date, hour, int(match[3])))
    except ValueError:
        return ""


def _date(text: str) -> tuple[int, int, int] | None:
    """(year, month, day). 05-10-2026 can be read in two ways, so it is not read."""
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    months = {month for word in re.findall(r"[^\W\d_]{3,}", text) for month in _months(word)}
    if len(months) == 1 and len(numbers) == 2:
        return max(numbers), months.pop(), min(numbers)
    if not months and len(numbers) == 3 and numbers[0] > 31:
        return numbers[0], numbers[1], numbers[2]
    return None


def _months(word: str) -> set[int]:
    """The months whose names start with this word."""
    return {
        month
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, locale=language).items()
        if name.casefold().startswith(word.casefold())
    }
