"""Which lesson a download is for."""

from collections import Counter
from collections.abc import Collection, Sequence

from ..errors import UserError
from ..grading.lesson import Lesson
from .choice import candidates
from .uploads import Download


def require_lesson(download: Download, lessons: Sequence[Lesson], lesson: str) -> None:
    """One student may hand in the wrong lesson. If all did, this is the wrong download."""
    others = Counter[str]()
    for uploads in download.uploads.values():
        names = {c.lesson for c in candidates(uploads, lessons) if c.lesson}
        if lesson in names:
            return
        others.update(names)
    for name, count in others.most_common(1):
        if count > 1:
            raise UserError(f"Nobody in this download has {lesson}, and {count} have {name}.")


def most_worked_on(
    download: Download, lessons: Sequence[Lesson], handed_in: Collection[str]
) -> str:
    worked, present = [], Counter[str]()
    for uploads in download.uploads.values():
        found = [c for c in candidates(uploads, lessons) if c.lesson]
        worked.append({c.lesson for c in found if c.attempts})
        present.update({c.lesson for c in found})
    votes = Counter(name for names in worked for name in names) or present
    if not votes:
        raise UserError(
            "No file here is one of this class's lessons. If it should be, give --lesson."
        )
    (best, most), *others = votes.most_common()

    def may_be_meant(name: str) -> bool:
        """Students who zip their whole folder bring last week's lesson with this week's."""
        beside = 2 * sum({name, best} <= names for names in worked) > most
        newer = name > best or (best in handed_in and name not in handed_in)
        return beside and newer

    rivals = [name for name, count in others if count == most or may_be_meant(name)]
    if rivals:
        tally = ", ".join(f"{votes[name]} worked on {name}" for name in sorted([best, *rivals]))
        raise UserError(f"Say which lesson this is, with --lesson: {tally}.")
    return best
