"""`graphcuts lab`: copy the lessons into a student's folder, and start JupyterLab there."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import click

from ..authoring.carry_over import carry_over
from ..authoring.copies import read_copies
from ..grading.lesson import installed_lessons
from ..pages.score_table import reissue_notice
from ..paths import COURSE
from ..store.folder import is_class_folder
from .update import copy_lessons, update_copies

STUDENT_SETTINGS = Path(__file__).with_name("templates")  # they turn off what a student cannot use
# JupyterLab records here what is open. If it is handed in, the grader passes over it.
WORKSPACES = Path(".ipynb_checkpoints", "workspaces")


def offer_updates(folder: Path) -> None:
    """Replace the old copies that have no work in them, and ask about the others.

    The question comes before JupyterLab starts, as its window and its log would hide a message.
    """
    old = [copy for copy in read_copies([folder], installed_lessons())[0] if copy.is_reissued]
    started = [copy for copy in old if carry_over(copy).own]
    for line in update_copies([copy for copy in old if copy not in started])[0]:
        click.echo(line)
    for line in reissue_notice([copy.path.name for copy in started]):
        click.echo(line)
    if started and _has_keyboard() and click.confirm("Update now?", default=True):
        click.echo("\n".join(update_copies(started)[0]))
        click.prompt("Press Enter to open JupyterLab", default="", show_default=False)


def _has_keyboard() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def lab_command(folder: Path, options: Sequence[str] = ()) -> list[str]:
    return [
        # Without -P, a student's own random.py would be imported in place of Python's.
        *(sys.executable, "-P", "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        *([] if is_class_folder(folder) else _student_options(folder, options)),
        *options,
    ]


def _student_options(folder: Path, given: Sequence[str]) -> list[str]:
    """They hold for this run only. JupyterLab refuses an option twice, so a given one wins."""
    workspaces = folder.resolve() / WORKSPACES
    options = {"app_settings_dir": str(STUDENT_SETTINGS), "workspaces_dir": str(workspaces)}
    present = [path.name for path in COURSE.glob("*.ipynb") if (folder / path.name).exists()]
    if present and not any(workspaces.glob("*")):
        options["default_url"] = f"/lab/tree/{quote(min(present))}"
    return [
        f"--LabApp.{name}={value}"
        for name, value in options.items()
        if not any(f".{name}" in option for option in given)
    ]


def open_lab(folder: Path, options: Sequence[str]) -> int:
    """Run JupyterLab until it is shut down. It starts in the folder, where nbgrader looks."""
    if not is_class_folder(folder):
        if new := copy_lessons(folder):
            click.echo(f"Copied {', '.join(new)} to {folder.resolve()}.")
        offer_updates(folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    server = subprocess.Popen(
        lab_command(folder, options), cwd=folder, env=os.environ | {"PATH": path}
    )
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # JupyterLab asks its own question on Ctrl-C
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    return server.wait()
