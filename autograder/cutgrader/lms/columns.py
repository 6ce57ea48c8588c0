"""Finds a lesson's column in a gradebook that has one for each assignment."""

import re
from collections.abc import Collection

from ..errors import UserError
from .sheet import Sheet

FILLER = {"lesson", "lab", "notebook", "assignment", "homework", "hw", "week"}


def lesson_column(
    sheet: Sheet,
    assignment: re.Pattern[str],
    lesson: str,
    lessons: Collection[str],
    wanted: str | None,
) -> int:
    """`assignment` matches the heading of an assignment's column, and has the group `title`."""
    headings = {i: m for i, text in enumerate(sheet.header) if (m := assignment.fullmatch(text))}
    if wanted:
        found = [i for i, match in headings.items() if wanted.strip() in _spellings(match)]
    else:
        found = _best_fits({i: match["title"] for i, match in headings.items()}, lesson, lessons)
    if len(found) != 1:
        choices = "; ".join(m[0] for m in headings.values()) or "none. Make one in the LMS first"
        raise UserError(f"Say which column is {lesson}, with --column. Its assignments: {choices}.")
    return found[0]


def _spellings(heading: re.Match[str]) -> set[str | None]:
    return {heading[0], heading["title"].strip(), heading.groupdict().get("id")}


def _best_fits(titles: dict[int, str], lesson: str, lessons: Collection[str]) -> list[int]:
    """The titles that name the lesson best, or else the only title if it names no other lesson."""
    if best := max((_fit(title, lesson) for title in titles.values()), default=0):
        return [i for i, title in titles.items() if _fit(title, lesson) == best]
    if len(titles) == 1:
        return [i for i, title in titles.items() if not any(_fit(title, x) for x in lessons)]
    return []


def _fit(title: str, lesson: str) -> int:
    """How surely the title names 03_greig. "Greig essay" only mentions it, and gets 0."""

    def words(text: str) -> list[str]:
        return [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", text.casefold())]

    (number, *topic), said = words(lesson), words(title)
    rest, numbered = set(said) - FILLER, ("lesson", number) in zip(said, said[1:])
    if rest == {number, *topic} or (numbered and set(topic) <= rest):
        return 2  # "Lab 3: Greig", "Lesson 3: Greig's network"
    if numbered or (topic and rest == set(topic)):
        return 1  # "Lesson 3", "Greig"
    return 0
