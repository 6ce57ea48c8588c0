"""The feedback page and the class report."""

import re

from cutgrader.authoring.release import DISTINCTIVE_LENGTH, solution_text
from tests import course
from tests.answers import all_answers
from tests.school import download, feedback, graphcuts


def answering(name):
    (given,) = [a for a in all_answers() if a.name == name and a.exercise == "greig_network"]
    return course.solved("03_greig", greig_network=given.source)


def test_feedback_has_the_counterexample_and_its_picture_and_no_solution(root, tmp_path):
    blank = course.untouched("02_cuts")
    graphcuts(
        "grade", root, download(tmp_path / "3", {"ann/a.ipynb": answering("as_in_the_paper")})
    )
    graphcuts("grade", root, download(tmp_path / "2", {"ann/a.ipynb": blank}))
    page = feedback(root, "ann")
    for part in ("15 / 20", "t-links inverted", "greig_network(llr=", "data:image/png", "<svg"):
        assert part in page
    assert not re.search(r'<script|(src|href)="(?!data:|#)', page)

    shown = feedback(root, "ann", "02_cuts")
    shown += (root / "autograded" / "ann" / "02_cuts" / "02_cuts.ipynb").read_text(encoding="utf-8")
    hidden = "\n".join(map(solution_text, course.source("02_cuts").cells))
    phrases = re.findall(rf"[\w ,.]{{{DISTINCTIVE_LENGTH},}}", hidden)
    assert phrases and not [phrase for phrase in phrases if phrase.strip() in shown]


def test_the_report_counts_mistakes_and_names_nobody_unless_asked(root, tmp_path):
    own = "def flip_llr(y, p):  # by Quentin\n    print('Quentin')\n    return y[9]  # Quentin"
    work = {
        "Xanthe": answering("as_in_the_paper"),
        "Yorick": answering("as_in_the_paper"),
        "Quentin": course.solved("03_greig", flip_llr=own),
        "Ursula": course.solved("03_greig", flip_llr=own.replace("9", "8")),
        "Zebedee": "{",
    }
    graphcuts(
        "grade", root, download(tmp_path / "in", {f"{k}/a.ipynb": v for k, v in work.items()})
    )
    graphcuts("report", root)
    page = (root / "reports" / "03_greig.html").read_text(encoding="utf-8")
    for part in (
        "4 graded. Median <b>16.5 / 20",
        "greig_network: t-links inverted, 2 students",
        "flip_llr: the same exception, 2 students",
        "left out above: 1 student.",
    ):
        assert part in page
    assert not [name for name in work if name in page]
    graphcuts("report", root, "--names", "--output", tmp_path / "named.html")
    assert all(name in (tmp_path / "named.html").read_text(encoding="utf-8") for name in work)
