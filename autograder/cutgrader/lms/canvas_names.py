"""The names in a Canvas download: `name[_LATE]_user_attachment_file`.

A group's name can end in a number, and a file's name can start with one. So `red_1_501_9001_x`
may be user 501 of the group `red_1`, or user 1 with the file `9001_x`. The other names decide.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import NamedTuple

from ..errors import UserError

NAME = r"(?P<name>(?:(?!_assignsubmission_|_attempt_)[^/])*?"
IDS = r"_(?P<user>[1-9]\d*)_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<typed>text|link)\.html$)"
LATE = r"(?P<late>_LATE|_late)?"
PERSON = re.compile(rf"{NAME}){LATE}{IDS}")
NUMBERED_GROUP = re.compile(rf"{NAME}_\d+){LATE}{IDS}")
ANONYMOUS = re.compile(
    r"(?P<name>)(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+)"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>text|link)\.html$)"
)
GROUP_NUMBERS, USER_IDS = range(100), range(1000, 10**20)  # a number in between could be either


class Parts(NamedTuple):
    name: str
    user: str
    attachment: int  # 0 for a text or a link, which the student typed
    file: str
    late: bool


def split_names(names: Iterable[str]) -> dict[str, Parts]:
    """The parts of each name that has Canvas's form. The others are left out."""
    choices = _without_clashes({name: ways for name in names if (ways := ways_to_split(name))})
    clear = [ways[0] for ways in choices.values() if len(ways) == 1]
    clear = clear or [parts for ways in choices.values() if (parts := _by_size(ways))]
    if choices and not clear:
        name, (person, group) = next(iter(choices.items()))
        raise UserError(
            f"{name} can be read in two ways: as Canvas user {person.user}, or as user "
            f"{group.user} of the group {group.name}. Nothing was stored. Put each student's "
            "files into a folder that is named with their Canvas ID, and grade those folders."
        )
    usual = _usual_ids(clear)
    return {name: min(ways, key=lambda p: _distance(p, usual)) for name, ways in choices.items()}


def ways_to_split(name: str) -> list[Parts]:
    """None, one, or two: the reading with the shorter name comes first."""
    if match := ANONYMOUS.match(name):
        return [_parts(match)]
    if not (match := PERSON.match(name)):
        return []
    person, group = _parts(match), NUMBERED_GROUP.match(name)
    if group and group["name"] == f"{person.name}_{person.user}":
        return [person, _parts(group)]
    return [person]


def _parts(match: re.Match[str]) -> Parts:
    file = match["file"] or f"{match['typed']}.html"
    attachment = int(match["attachment"] or 0)
    return Parts(match["name"], match["user"], attachment, file, bool(match["late"]))


def _without_clashes(choices: dict[str, list[Parts]]) -> dict[str, list[Parts]]:
    """Drop a way that gives one user two names, or gives two files one attachment id."""
    every = [parts for ways in choices.values() for parts in ways]
    names = Counter(user for user, _ in {(parts.user, parts.name) for parts in every})
    files = Counter(parts.attachment for parts in every if parts.attachment)
    return {
        name: [p for p in ways if names[p.user] == 1 and files[p.attachment] <= 1] or ways
        for name, ways in choices.items()
    }


def _by_size(ways: Sequence[Parts]) -> Parts | None:
    """A site has more attachments than users, and more users than a class has groups."""
    person, group = ways
    if 0 < group.attachment < int(group.user) or int(person.user) in USER_IDS:
        return person
    return group if int(person.user) in GROUP_NUMBERS else None


def _ids(parts: Parts) -> tuple[int, int]:
    return int(parts.user) if parts.user.isdecimal() else 0, parts.attachment


def _usual_ids(clear: Sequence[Parts]) -> list[float]:
    """The median user id and the median attachment id. Each is 0 if there is none."""
    return [median([n for n in ids if n] or [0]) for ids in zip(*map(_ids, clear))]


def _distance(parts: Parts, usual: Sequence[float]) -> float:
    """The ids in one download are of about the same size."""
    ratios = [n / typical for n, typical in zip(_ids(parts), usual) if n and typical]
    return fmean([abs(math.log(ratio)) for ratio in ratios] or [0])
