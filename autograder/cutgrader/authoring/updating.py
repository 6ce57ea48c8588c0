"""Replaces a student's old copy of a lesson, so that none of their work is lost."""

import json
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

from ..errors import UserError
from ..files import write
from ..grading.cells import read_cells
from ..grading.plan import Plan
from ..grading.rebuild import rebuild
from ..grading.replay import Runner, Settings
from ..grading.result import grade_notebook
from ..paths import COURSE
from ..sandbox.interface import Sandbox
from .carry_over import Carried, carry_over
from .colab.notebooks import address_in, colab_notebook
from .copies import Copy, stamped
from .folders import LESSON_FILES, files_in

SERVER_SECONDS = 20


class Update(NamedTuple):
    carried: Carried
    old_version: Path | None  # None if the copy had no work in it
    failing: list[str]  # the exercises that passed before, and do not pass now


def update_copy(copy: Copy) -> Update:
    if is_open(copy.path):
        raise UserError(
            f"{copy.path} is open in JupyterLab, so it was not updated. Open its tab and save it. "
            "Choose File > Close and Shut Down Notebook. Then run this again."
        )
    if copy.path.read_bytes() != copy.data:
        raise UserError(f"{copy.path} was saved just now, so it was not updated. Run this again.")
    carried = carry_over(copy)
    data = _new_file(copy, carried)
    old_version = copy.keep_old_version() if carried.own else None
    write(copy.path.resolve(), data)
    return Update(carried, old_version, _no_longer_passing(copy, data))


def _new_file(copy: Copy, carried: Carried) -> bytes:
    """A notebook for Colab stays one."""
    address = address_in(copy.json["cells"])
    if address is None:
        return stamped(copy.lesson, carried.cells)
    beside = COURSE / LESSON_FILES
    files = {path.relative_to(beside).as_posix(): path.read_bytes() for path in files_in(beside)}
    return colab_notebook(copy.lesson, address, files, carried.cells)


def is_open(path: Path) -> bool:
    """Does one of this user's JupyterLabs run the notebook? Its page may hold unsaved work."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        if not path.resolve().is_relative_to(root):
            continue
        token = {"Authorization": f"token {server['token']}"}
        request = Request(f"{server['url']}api/sessions", headers=token)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=SERVER_SECONDS) as reply:
                sessions = json.load(reply)
        except (OSError, ValueError, HTTPException):
            continue  # JupyterLab still asks before it saves over a file that has changed
        if any((root / session["path"]).resolve() == path.resolve() for session in sessions):
            return True
    return False


def _no_longer_passing(copy: Copy, data: bytes) -> list[str]:
    """The notebooks run only if the code that some answer depends on has changed."""
    lesson, versions = copy.lesson, (copy.cells, read_cells(data))
    old, new = (Plan(rebuild(cells, lesson).code, lesson) for cells in versions)
    if all(old.code_of(x) == new.code_of(x) for x in lesson.checks if old.is_answered(x)):
        return []
    runner = Runner(Settings(Sandbox()))
    before, after = (grade_notebook(cells, lesson, runner).verdicts for cells in versions)
    return [x for x in before if before[x].passed and not (x in after and after[x].passed)]
