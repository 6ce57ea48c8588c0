"""Collect, when a hand-in's name or time is false."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from nbgrader.apps.api import NbGraderAPI
from traitlets.config import Config

from cutgrader.checking.notebook import CHECKS_VARIABLE
from cutgrader.classroom.hooks import configure
from tests.school import download

pytestmark = pytest.mark.skipif(os.name == "nt", reason="nbgrader has no exchange on Windows")
LESSON = "02_cuts"


class Exchange:
    """Each hand-in's name ends with its owner, as a test cannot use other accounts."""

    def __init__(self, root, folder):
        self.root, self.inbound, self.config = root, folder / "graphcuts" / "inbound", Config()
        configure(self.config, root / "nbgrader_config.py")
        self.config.Exchange.root = str(folder)

    def hand_in(self, student, owner, minutes_ago=0):
        time = f"{datetime.now(UTC) - timedelta(minutes=minutes_ago):%Y-%m-%d %H:%M:%S.%f} UTC"
        files = {"work.ipynb": f"by {owner}", "timestamp.txt": time}
        return download(self.inbound / f"{student}+{LESSON}+{time}+{owner}", files)

    def collect(self):
        result = NbGraderAPI(config=self.config).collect(LESSON)
        work = {x.parts[-3]: x.read_text() for x in self.root.glob("submitted/*/*/work.ipynb")}
        return result["success"], result["log"], work


@pytest.fixture
def exchange(root, stand_in, tmp_path, monkeypatch):
    def owner(path):
        name = path.name.rpartition("+")[2]
        if name == "nameless":
            raise KeyError(name)
        return "lecturer" if name == "inbound" else name

    monkeypatch.setattr(Path, "owner", owner)
    monkeypatch.setenv(CHECKS_VARIABLE, "")  # so that it is put back afterwards
    return Exchange(root, tmp_path / "exchange")


def test_work_under_a_false_name_does_not_hide_the_real_work(exchange):
    exchange.hand_in("ann", "ann", minutes_ago=1)
    exchange.hand_in("ann", "bob")
    succeeded, log, work = exchange.collect()
    assert not succeeded and "name of ann, but bob handed it in" in log
    assert work == {"ann": "by ann"}

    exchange.config.ExchangeCollect.check_owner = False
    assert exchange.collect()[2] == {"ann": "by bob"}


@pytest.mark.parametrize("owner", ["lecturer", "nameless"])
def test_work_is_collected_if_accounts_do_not_tell_users_apart(owner, exchange):
    exchange.hand_in("ann", owner)
    succeeded, _, work = exchange.collect()
    assert succeeded and work == {"ann": f"by {owner}"}


def test_a_link_or_a_bad_date_does_not_stop_the_rest(exchange):
    real = exchange.hand_in("ann", "ann")
    (exchange.inbound / f"ann+{LESSON}+2999-01-01+ann").symlink_to(real)
    (exchange.inbound / f"bob+{LESSON}+last Friday or so+bob").mkdir()
    succeeded, log, work = exchange.collect()
    assert not succeeded and "It is a link." in log and "did not write that name" in log
    assert work == {"ann": "by ann"}


def test_work_that_changed_after_its_date_is_collected_with_a_warning(exchange):
    exchange.hand_in("ann", "ann")
    early = exchange.hand_in("bob", "bob", minutes_ago=60)
    for path in [early, *early.iterdir()]:
        os.utime(path, (0, 0))
    succeeded, log, work = exchange.collect()
    assert succeeded and set(work) == {"ann", "bob"}
    assert "work of bob is dated" in log and "work of ann" not in log


@pytest.mark.parametrize("reason", ["has no date", "cannot be read"])
def test_a_damaged_hand_in_leaves_the_earlier_work_in_place(reason, exchange):
    exchange.hand_in("ann", "ann", minutes_ago=1)
    exchange.collect()
    later = exchange.hand_in("ann", "lecturer")
    if reason == "has no date":
        (later / "timestamp.txt").unlink()
    else:
        os.mkfifo(later / "pipe")  # root can read a file that has no permissions, but not this
    succeeded, log, work = exchange.collect()
    assert not succeeded and reason in log and work == {"ann": "by ann"}
