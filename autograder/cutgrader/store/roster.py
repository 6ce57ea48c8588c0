"""Who each Moodle participant is. What is learnt later, such as a namesake, can change an id."""

import os
from collections import Counter
from collections.abc import Collection, Mapping

from sqlalchemy import Connection

from ..errors import UserError
from ..submissions.identity import Participant, name_key, names_agree, safe_id, student_ids
from ..submissions.uploads import Sender
from .folder import ClassFolder
from .nbgrader.gradebook import LessonGradebook
from .records import Roster, load, save

Worksheet = Mapping[str, tuple[str, str]]  # participant id -> (name, email)
STAGES = ("originals", "autograded", "feedback", "submitted")


def participants(db: Connection, lesson: str) -> dict[str, Participant]:
    stored = load(db, Roster, lesson).participants
    return {number: Participant(*fields) for number, fields in stored.items()}


def _store(db: Connection, lesson: str, people: Mapping[str, Participant]) -> None:
    save(db, Roster({number: list(person) for number, person in people.items()}), lesson)
    db.commit()


def enrol(db: Connection, lesson: str, senders: Collection[Sender], worksheet: Worksheet) -> bool:
    """Store who is in a download and a worksheet. Returns False for another assignment's sheet."""
    people = participants(db, lesson)
    _require_same_assignment(lesson, people, senders)
    for sender in senders:
        people[sender.id] = people.get(sender.id, Participant(""))._replace(name=sender.name)
    if worksheet and people.keys().isdisjoint(worksheet):
        return False
    holders = Counter(email.casefold() for _, email in worksheet.values())
    for number, (name, email) in worksheet.items():
        person = people.setdefault(number, Participant(name))
        if email and holders[email.casefold()] == 1 and names_agree(person.name, name):
            people[number] = person._replace(email=email.casefold())
    _store(db, lesson, people)
    return True


def _require_same_assignment(
    lesson: str, people: Mapping[str, Participant], senders: Collection[Sender]
) -> None:
    """Each assignment has its own participant ids. One known name with a new id is a namesake.
    If several known names all have new ids, the download is another assignment's."""
    names = {name_key(person.name) for person in people.values()}
    known = [sender for sender in senders if name_key(sender.name) in names]
    several = sorted({sender.name for sender in known})
    if len(several) > 1 and not any(sender.id in people for sender in known):
        raise UserError(
            f"This download is from another Moodle assignment than the earlier work on {lesson}: "
            f"{several[0]} and {several[1]} have other participant ids. Nothing was stored. "
            f"Check --lesson. If this is more work on {lesson}, put each student's files into a "
            "folder that is named with their student_id in grades.csv, and grade those folders."
        )


def update_ids(
    folder: ClassFolder, db: Connection, new: Collection[tuple[str, str]] = ()
) -> list[str]:
    """Bring the ids of stored work up to date, and give one to each new (lesson, participant id).

    Returns a message for each change. Files move first and the gradebook last, so a killed run
    leaves a change that the next call finishes.
    """
    rosters = {lesson: participants(db, lesson) for lesson in folder.lesson_names()}
    ids, messages = student_ids(rosters), []
    for lesson, people in rosters.items():
        for number in people:
            old, student = people[number].student, ids[lesson, number]
            name = safe_id(people[number].name)
            if old not in ("", student) and _move(folder, db, lesson, old, student, name):
                people |= {
                    n: p._replace(student=student) for n, p in people.items() if p.student == old
                }
                _store(db, lesson, people)
                messages.append(f"{old} is now {student} in {lesson}.")
        if fresh := [n for n, p in people.items() if (lesson, n) in new and not p.student]:
            people |= {n: people[n]._replace(student=ids[lesson, n]) for n in fresh}
            _store(db, lesson, people)
    return messages


def _move(folder: ClassFolder, db: Connection, lesson: str, old: str, new: str, name: str) -> bool:
    """False if the new id has work of its own in this lesson. The caller commits."""
    book = LessonGradebook(db, lesson)
    moves = [[folder.root / stage / who / lesson for who in (old, new)] for stage in STAGES]
    moves = [[source, target] for source, target in moves if source.exists()]
    if book.knows(new) or any(target.exists() for _, target in moves):
        return False
    for source, target in moves:
        os.renames(source, target)
    book.rename(old, new, name)
    return True
