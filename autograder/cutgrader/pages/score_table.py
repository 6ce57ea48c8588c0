"""The table that `graphcuts check` prints for a student's own notebook."""

from ..grading.lesson import Lesson
from ..grading.result import Result, written_answer


def score_table(lesson: Lesson, result: Result) -> str:
    verdicts = [result.verdicts[name] for name in lesson.checks]
    scores = result.scores(lesson)
    lines = [f"{v.text()}\n" for v in verdicts if v.status not in ("passed", "unattempted")]
    lines += [f"Note: {note}" for note in result.notes]
    lines.append(lesson.name)
    for verdict, cell in zip(verdicts, lesson.checks.values()):
        lines.append(f"  {scores[cell]:>3g} / {lesson.points[cell]:<3g} {verdict.headline}")
    for name in lesson.written:
        is_answered = written_answer(result.work, name).source
        state = "a person will mark it" if is_answered else "left blank"
        lines.append(f"    ? / {lesson.points[name]:<3g}   {name}: {state}")
    earned, passes = sum(scores.values()), sum(verdict.passed for verdict in verdicts)
    share = earned / lesson.auto_max if lesson.auto_max else passes / len(verdicts)
    lines.append(f"Auto-graded: {earned:g} / {lesson.auto_max:g} ({share:.0%})")
    return "\n".join(lines)
