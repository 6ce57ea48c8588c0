"""Chooses the cause that a verdict gives, from all that the methods find."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..algebra import is_symbolic
from ..exercise import Exercise, Mistake
from ..trials import Trial
from . import known
from .faults import plain_fault
from .inputs import find_condition, find_fixed_result
from .relations import find_relation

LineSearch = Callable[[Trial], Mistake | None]
SAME_RESULTS = "Your results match this known mistake:"
COULD_BE = "If you did not write that value yourself, this may be why:"


class Cause(NamedTuple):
    name: str = ""
    advice: str = ""
    is_general: bool = True  # the advice is the same for every answer, so it quotes none


def find_cause(
    exercise: Exercise, trials: Sequence[Trial], shown: Trial, search: LineSearch | None
) -> Cause:
    """What is wrong, by the first method that can say, and then on which line."""
    assert shown.wrong is not None
    evidence = [t for t in trials if t.status != "slow" and not is_symbolic(t.case)]
    once = [t for i, t in enumerate(evidence) if all(t.case is not x.case for x in evidence[:i])]
    failures, passes = [t for t in once if t.wrong], [t for t in once if not t.wrong]
    has_evidence = bool(failures) and shown.status not in ("changed", "shortcut")
    if has_evidence and known.keeps_state(evidence):
        return Cause(known.KEEPS_STATE.name, known.KEEPS_STATE.advice)
    listed = known.explains_all(exercise, failures, passes) if has_evidence else None
    if listed and listed.model:  # it is exactly what the answer does, so there is no more to say
        if fixed := find_fixed_result(failures, passes):  # many programs do that, like `return 0`
            advice = f"{fixed.advice} {COULD_BE}\n{listed.advice}"
            return Cause(listed.name, advice, is_general=False)
        return Cause(listed.name, f"{SAME_RESULTS}\n{listed.advice}")

    what = listed or plain_fault(shown)
    if has_evidence and not what:
        what = (
            known.explains_first(exercise, failures, passes)
            or shown.wrong.cause
            or find_relation(failures)
            or find_condition(failures, passes)
            or find_fixed_result(failures, passes)
        )
    what = what or shown.wrong.cause
    where = search(shown) if search and shown.status != "shortcut" else None
    found = [each for each in (what, where) if each]
    if not found:
        return Cause()
    advice = "\n".join(each.advice for each in found)
    return Cause(found[0].name, advice, is_general=found == [listed])
