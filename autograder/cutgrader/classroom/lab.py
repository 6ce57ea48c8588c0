"""`graphcuts lab`: copy the lessons into a student's folder, and start JupyterLab there."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ..authoring.folders import LESSON_FILES, files_in
from ..paths import COURSE
from ..store.folder import is_class_folder

LARGEST_UPLOAD = 100 * 2**20  # the server's default, 10 MB, is less than some phone photographs


def copy_lessons(folder: Path) -> list[str]:
    """Copy in the lessons, and their files, that the folder lacks. Nothing there is touched."""
    folder.mkdir(parents=True, exist_ok=True)
    beside = COURSE / LESSON_FILES
    given = {path.relative_to(beside): path for path in files_in(beside)}
    given |= {Path(path.name): path for path in COURSE.glob("*.ipynb")}
    new = [name for name in sorted(given) if not (folder / name).exists()]
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(given[name], folder / name)
    return [name.as_posix() for name in new]


def lab_command(folder: Path, options: Sequence[str] = ()) -> list[str]:
    settings = json.dumps({"websocket_max_message_size": LARGEST_UPLOAD})
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.tornado_settings={settings}",
        *options,
    ]


def open_lab(folder: Path, options: Sequence[str]) -> int:
    """Run JupyterLab until it is shut down. It starts in the folder, where nbgrader looks."""
    if not is_class_folder(folder) and (new := copy_lessons(folder)):
        print(f"Copied {', '.join(new)} to {folder.resolve()}.", flush=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    server = subprocess.Popen(
        lab_command(folder, options), cwd=folder, env=os.environ | {"PATH": path}
    )
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # JupyterLab asks its own question on Ctrl-C
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    return server.wait()
