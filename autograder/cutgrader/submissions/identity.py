"""Student ids that are the same in every lesson, and are never two people's."""

import hashlib
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

UNSAFE = re.compile(r'[<>:"/\\|?*]|^[.]')
UNSAFE_ON_WINDOWS = re.compile(UNSAFE.pattern + r"|[. ]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")

# What Moodle calls everyone under blind marking, in some of its languages.
BLIND = {"participant", "participante", "partecipante", "teilnehmerin", "deelnemer"}


class Participant(NamedTuple):
    """What is known of a Moodle participant id, which holds for one assignment only."""

    name: str
    student: str = ""  # the id under which their work is stored, if they handed any in
    email: str = ""


def safe_id(text: str) -> str:
    """The text, made safe as a folder's name and in HTML. Different texts stay different."""
    text = unicodedata.normalize("NFC", text)
    unsafe = UNSAFE_ON_WINDOWS if os.name == "nt" else UNSAFE
    safe = unsafe.sub("_", text).encode()[:120].decode(errors="ignore")
    return safe if safe == text else f"{safe}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def name_key(name: str) -> str:
    """Moodle drops some punctuation from file names, so only letters and digits are compared."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LMN")


@lru_cache(maxsize=10_000)
def name_words(name: str) -> frozenset[str]:
    """The words of a name, so that "Lee, Ann" equals "Ann Lee"."""
    return frozenset(map(name_key, re.split(r"[\s,]", name))) - {""}


def blind_names(names: Mapping[str, str]) -> dict[str, str]:
    """Participant id -> a name such as "Participant 12", for each name that blind marking hides.

    In any language, a download is blind if three or more people all have the same one-word name.
    """
    different = set(names.values())
    is_blind = len(names) >= 3 and len(different) == 1 and " " not in different.pop()
    return {n: f"{name} {n}" for n, name in names.items() if is_blind or name_key(name) in BLIND}


def is_real_name(name: str, lms_id: str) -> bool:
    """False for no name, and for the one that blind marking gave."""
    return bool(name) and name_key(name) not in BLIND and not name.endswith(f" {lms_id}")


def names_agree(one: str, other: str) -> bool:
    """Do the names have a word in common? Moodle writes a name in more than one way."""

    def words(name: str) -> set[str]:
        return set(map(name_key, [name, *re.split(r"[\s\d-]", name)])) - {""}

    return not words(one).isdisjoint(words(other))


def student_ids(rosters: Mapping[str, Mapping[str, Participant]]) -> dict[tuple[str, str], str]:
    """(lesson, participant id) -> student id.

    In a download, only the name stays the same from lesson to lesson. If two people are known to
    share a name, the id also has their email, or their participant id if no worksheet gave one.
    """
    groups: dict[str, dict[tuple[str, str], Participant]] = defaultdict(dict)
    for lesson, people in rosters.items():
        for number, person in people.items():
            groups[name_key(person.name)][lesson, number] = person
    ids = {}
    for group in groups.values():
        rows = {(lesson, p.email or number) for (lesson, number), p in group.items()}
        emails = {p.email for p in group.values() if p.email}
        shared = len(emails) > 1 or len(rows) > len({lesson for lesson, _ in rows})
        usual = next((p.name for p in group.values() if p.student), "")
        for (lesson, number), p in group.items():
            label = f"{p.name} ({p.email or number})" if shared else usual or p.name
            ids[lesson, number] = safe_id(label)
    return ids
