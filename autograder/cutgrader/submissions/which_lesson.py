"""Which lesson a download is for. One that does not clearly fit a lesson is refused."""

from collections import Counter
from collections.abc import Collection

from ..errors import UserError
from .recognising import Recogniser
from .uploads import Download


def which_lesson(
    download: Download, recogniser: Recogniser, named: str | None, handed_in: Collection[str]
) -> str:
    """`named` is the lesson that the instructor gave. `handed_in` has those with stored work."""
    worked, present = [], []  # for each student, a set of lessons
    for uploads in download.uploads.values():
        contents = [c.content for c in recogniser.candidates(uploads) if c.content.lesson]
        worked.append({content.lesson for content in contents if content.attempts})
        present.append({content.lesson for content in contents})
    if named:
        from_lms = [sender for sender in download.uploads if sender.system != "folder"]
        if named in handed_in and len(from_lms) > 1 and not any(present):
            raise UserError(
                f"Nobody in this download has {named}. Is it another assignment's? "
                "Nothing was stored."
            )
        _refuse_another_lessons_download([w or p for w, p in zip(worked, present)], named)
        return named
    return _most_common(worked if any(worked) else present, handed_in)


def _refuse_another_lessons_download(students: list[set[str]], lesson: str) -> None:
    """One student may hand in the wrong lesson. If half of them did, the download is wrong."""
    having = sum(lesson in lessons for lessons in students)
    instead = Counter(name for lessons in students if lesson not in lessons for name in lessons)
    for other, count in instead.most_common(1):
        total = sum(other in lessons for lessons in students)
        if count >= having and total > 1:
            raise UserError(
                f"This does not look like a download of {lesson}: {having} of its students have "
                f"that lesson, and {total} have {other}. Nothing was stored."
            )


def _most_common(students: list[set[str]], handed_in: Collection[str]) -> str:
    counts = Counter(name for lessons in students for name in lessons)
    if not counts:
        raise UserError(
            "No file here is one of this class's lessons. If it should be, give --lesson."
        )
    (best, most), *others = counts.most_common()

    def may_be_meant(name: str) -> bool:
        """Students who zip their whole folder send last week's lesson with this week's."""
        comes_with_best = 2 * sum({name, best} <= lessons for lessons in students) > most
        is_newer = name > best or (best in handed_in and name not in handed_in)
        return comes_with_best and is_newer

    if rivals := [name for name, count in others if count == most or may_be_meant(name)]:
        tally = ", ".join(f"{counts[name]} worked on {name}" for name in sorted([best, *rivals]))
        raise UserError(f"Say which lesson this is, with --lesson: {tally}.")
    return best
