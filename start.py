"""Set the course up in .venv beside this file, then run it. It needs only Python 3.8 or later.

python start.py            open the lessons in JupyterLab
python start.py check      show what is done and what is left in your lessons
python start.py update     get the new version of each lesson, and keep your work
python start.py ARGUMENTS  run `graphcuts ARGUMENTS`, as in: python start.py check NOTEBOOK
python start.py test       run the quick tests (in the repository); with --all, every test
"""

import os
import sys

# Python 2 cannot read the next line, so it prints that line with its comment.
OLDEST: tuple = (3, 8)  # This Python is too old for the course. Try: python3 start.py
if sys.version_info < OLDEST:
    sys.exit("This Python is too old for the course. Install Python 3.13, and run this with it.")
if __name__ == "__main__":  # or a student's own random.py here would replace Python's
    sys.path = [x for x in sys.path if os.path.realpath(x) != os.path.realpath(__file__ + "/..")]

import ast
import csv
import hashlib
import json
import re
import shutil
import subprocess
import zipfile
from functools import lru_cache
from pathlib import Path
from typing import Dict, List, Set
from urllib.parse import unquote

WINDOWS = os.name == "nt"
HERE = Path(__file__).resolve().parent
MY_LESSONS = HERE / "my-lessons"
TOOLS = HERE / ".uv"  # the installer uv, and any Python that it fetches
ENVIRONMENT = HERE / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if WINDOWS else "bin")
PYTHON = SCRIPTS / ("python.exe" if WINDOWS else "python")
UV_VERSIONS = "uv>=0.14,<0.15"
LONGEST_FOLDER = 97  # Windows allows a path 259 characters, and a file of JupyterLab's adds 162

# The Pythons for which PyMaxflow has wheels (ready-made builds): in uv's words, and as a test.
WITH_WHEELS = "cpython->=3.11,<3.14" + ("-windows-x86_64" if WINDOWS else "")
HAS_WHEELS = """
import sys, sysconfig
assert sys.implementation.name == "cpython" and (3, 11) <= sys.version_info < (3, 14)
assert sys.maxsize > 2**32 and sysconfig.get_platform() != "win-arm64"
assert not sysconfig.get_config_var("Py_GIL_DISABLED")
"""
# A sandbox cannot save bytecode, so it is made now, except for large parts that none imports.
IMPORT_AND_COMPILE = r"""
import compileall, re, sysconfig, cutgrader, graphcuts, maxflow
skip = re.compile(r"site-packages(.*\Wtests|.debugpy|.pip|.setuptools|.sqlalchemy)\W")
for folder in (sysconfig.get_path("purelib"), *cutgrader.__path__, *graphcuts.__path__):
    compileall.compile_dir(folder, rx=skip, quiet=2, workers=0)
"""

# uv does not read pip's settings. Each has uv's variable, and the separator for a list.
PIP_SETTINGS = {
    "index-url": ("UV_INDEX_URL", None),
    "extra-index-url": ("UV_EXTRA_INDEX_URL", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "cert": ("SSL_CERT_FILE", None),
    "client-cert": ("SSL_CLIENT_CERT", None),
    "proxy": ("ALL_PROXY", None),
}
# Words in a tool's error, and what they mean. The first that matches is shown.
CAUSES = {
    r"No space left|not enough space|quota exceeded": (
        "The disk is full. The course needs about 2 GB. Make room, and run this again."
    ),
    r"certificate.verify.failed|invalid peer certificate": (
        "The server's certificate is not trusted. If your university has its own certificate, "
        "put the name of its file in the variable PIP_CERT."
    ),
    r"dns error|connect error|(request|operation|read|connection) timed out|connection broken": (
        "A server could not be reached. Check your network connection, and run this again."
    ),
    r"Permission denied|Access is denied|Read-only file system|used by another process": (
        "A file could not be changed. Close JupyterLab, and check that you may write in the "
        "folder that is named above."
    ),
    r"Failed to (download and )?build `(?!graphcuts)": (
        "A package has no ready-made build for this Python and computer, and compiling it failed. "
        "Install Python 3.13 (on Windows, the x86-64 one) or a C++ compiler, and run this again."
    ),
    r"No (interpreter|download) found": (
        "No suitable Python was found. Install Python 3.13, and run this again."
    ),
}


class Failed(Exception):
    """A tool failed. The message is all that it printed."""


def variables() -> Dict[str, str]:
    """The user's variables, without those that send Python or pip to another place."""
    elsewhere = ("PYTHONHOME", "PYTHONPATH", "PIP_PREFIX", "PIP_ROOT", "PIP_TARGET")
    kept = {name: value for name, value in os.environ.items() if name not in elsewhere}
    return {**kept, "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}


def run(*command: object, **settings: str) -> str:
    """Run a tool, and show only its progress. Raises `Failed`."""
    lines = []
    with subprocess.Popen(
        [str(word) for word in command],
        cwd=TOOLS if TOOLS.is_dir() else HERE,
        env={**settings, **variables(), "PYTHONSAFEPATH": "1", "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if re.fullmatch(r"\s*(Downloading|Building) [\w.=+-]+( \(.*\))?\s*", line):
                print(f"  {line.strip()}", flush=True)
    if process.returncode:
        raise Failed("".join(lines) or f"{command[0]} stopped with status {process.returncode}.")
    return "".join(lines)


def works(*command: object, **settings: str) -> bool:
    try:
        run(*command, **settings)
    except (Failed, OSError):
        return False
    return True


def remove(path: Path) -> None:
    """A link is removed, and not what it points to."""
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path)


def find_pip() -> List[object]:
    """The command for any pip, or an empty list. Debian's Python comes with none."""
    for pip in ([sys.executable, "-m", "pip"], ["pip3"], [PYTHON, "-m", "pip"]):
        if works(*pip, "--version"):
            return [*pip]
    spare = TOOLS / "pip" / PYTHON.relative_to(ENVIRONMENT)
    made = works(sys.executable, "-m", "venv", "--clear", TOOLS / "pip")
    return [spare, "-m", "pip"] if made else []


def find_uv(pip: List[object]) -> Path:
    """Take uv out of its wheel. Nothing is installed in the user's Python, so none refuses."""
    uv = TOOLS / ("uv.exe" if WINDOWS else "uv")
    if works(uv, "--version"):
        return uv
    if not pip:
        if works("uv", "--version"):
            return Path("uv")
        sys.exit(
            "This Python has no pip. Install pip or uv, and run this again.\n"
            "On Debian and Ubuntu: sudo apt install python3-pip"
        )
    download = TOOLS / "download"
    remove(download)
    run(*pip, "download", "--only-binary=:all:", "--no-deps", "--dest", download, UV_VERSIONS)
    with zipfile.ZipFile(next(download.glob("*.whl"))) as wheel:
        name = next(x for x in wheel.namelist() if x.endswith(f"/scripts/{uv.name}"))
        uv.write_bytes(wheel.read(name))
    uv.chmod(0o755)
    remove(download)
    return uv


def uv_settings(pip_config: str) -> Dict[str, str]:
    """Variables for uv, with the mirror and certificates from `pip config list`."""
    settings = {
        "UV_PYTHON_INSTALL_DIR": str(TOOLS / "python"),
        "UV_INDEX_STRATEGY": "unsafe-best-match",  # choose between indexes as pip does
        "UV_TLS_CA_STORE": "system,bundled",  # and trust the same certificates
    }
    if WINDOWS:
        settings["UV_LINK_MODE"] = "copy"  # OneDrive refuses hard links
    for section in ("global", "install", ":env:"):  # a later one wins
        for name, quoted in re.findall(rf"^{section}\.([\w-]+)=(.*)", pip_config, re.MULTILINE):
            if name in PIP_SETTINGS:
                (variable, separator), value = PIP_SETTINGS[name], ast.literal_eval(quoted)
                settings[variable] = separator.join(value.split()) if separator else value
    return settings


def packages() -> Dict[Path, bool]:
    """Each installed package's .dist-info folder, and whether all of its files are there."""

    @lru_cache(maxsize=None)
    def names_in(folder: str) -> Set[str]:
        return {entry.name for entry in os.scandir(folder)}

    def is_whole(info: Path) -> bool:
        try:
            rows = csv.reader((info / "RECORD").read_text(encoding="utf-8").splitlines())
            top = str(info.parent)
            files = [f"{top}/{x[0]}".rpartition("/") for x in rows if x and x[0][-4:] != ".pyc"]
            found = [name in names_in(folder) for folder, _, name in files]
        except (OSError, ValueError, csv.Error):
            return False
        return bool(found) and all(found)

    library = "Lib" if WINDOWS else "lib/*"
    return {x: is_whole(x) for x in ENVIRONMENT.glob(f"{library}/site-packages/*.dist-info")}


def state() -> Set[str]:
    """What must stay true after an installation. More packages may be added."""
    project = hashlib.sha256(bytes(HERE) + (HERE / "pyproject.toml").read_bytes()).hexdigest()
    return {project, *(info.name for info, whole in packages().items() if whole)}


def has_moved(course: Path) -> bool:
    """Whether the course was installed from another folder. Its scripts still point there."""
    try:
        origin = json.loads((course / "direct_url.json").read_bytes())["url"]
    except (OSError, ValueError):
        return False
    return unquote(origin) != unquote(HERE.as_uri())


def long_paths_allowed() -> bool:
    if sys.platform != "win32":
        return True
    import ctypes

    ask = getattr(ctypes.windll.ntdll, "RtlAreLongPathsEnabled", lambda: 0)
    return bool(ask() & 0xFF)  # the answer is one byte


def create_environment(uv: Path, settings: Dict[str, str]) -> None:
    """Use this Python if it has wheels. If not, let uv find or fetch one that has."""
    if ENVIRONMENT.exists():
        print("The old .venv cannot be used. If you added packages to it, add them again.")
    python = getattr(sys, "_base_executable", sys.executable)
    wanted = python if works(python, "-I", "-c", HAS_WHEELS) else WITH_WHEELS
    remove(ENVIRONMENT)
    create = (uv, "venv", "--no-project", ENVIRONMENT, "--python")
    try:
        run(*create, wanted, **settings)
    except Failed as error:
        if wanted == python or sys.version_info < (3, 11):
            raise
        print(f"{error}\nUsing this Python instead. It needs a C++ compiler.", flush=True)
        run(*create, python, **settings)


def set_up(extras: str) -> None:
    """Make .venv, or mend it. What the user added to it stays, if its Python still works."""
    TOOLS.mkdir(exist_ok=True)
    (TOOLS / ".gitignore").write_text("*\n")
    pip = find_pip()
    uv = find_uv(pip)
    settings = uv_settings(run(*pip, "config", "list") if pip else "")
    target = ("--python", PYTHON)
    command = [uv, "pip", "install", *target, "pip", "-e", f"..{extras}"]

    course = [info for info in packages() if info.name.startswith("graphcuts-")]
    keep = (ENVIRONMENT / "pyvenv.cfg").exists() and works(
        PYTHON, "-I", "-c", "" if course else HAS_WHEELS
    )
    moved = keep and any(map(has_moved, course))
    if not keep:
        create_environment(uv, settings)
    for info in [info for info, whole in packages().items() if not whole]:
        works(uv, "pip", "uninstall", *target, info.name.partition("-")[0])
        remove(info)
    if moved:
        run(uv, "venv", "--no-project", "--allow-existing", ENVIRONMENT, *target, **settings)
        with_scripts = (x for x in packages() if b"../" in (x / "RECORD").read_bytes())
        command += [f"--reinstall-package={x.name.partition('-')[0]}" for x in with_scripts]

    if not (keep and works(*command, "--offline", **settings)):
        try:  # an older version with a wheel is better than a newer one to compile
            run(*command, "--only-binary=:all:", **settings)
        except Failed as error:
            if "No solution found" not in str(error):
                raise
            run(*command, **settings)
    run(PYTHON, "-I", "-c", IMPORT_AND_COMPILE)


def explain(error: str) -> str:
    known = (cause for words, cause in CAUSES.items() if re.search(words, error, re.IGNORECASE))
    cause = next(known, "The reason is above. To start afresh, delete .venv and run this again.")
    return f"{error.rstrip()}\n\nThe installation failed. {cause}"


def install(extras: str) -> None:
    """Do nothing if all is as the last installation left it. That needs no network."""
    ready = ENVIRONMENT / f"ready{extras}.txt"
    recorded = set(ready.read_text(errors="replace").split()) if ready.is_file() else set()
    if recorded and recorded <= state() and works(PYTHON, "-I", "-c", "import cutgrader"):
        return
    if len(str(HERE)) > LONGEST_FOLDER and not long_paths_allowed():
        sys.exit(
            f"This folder's path has {len(str(HERE))} characters. On Windows the course works with "
            f"at most {LONGEST_FOLDER}.\nMove the folder, for example to C:\\graphcuts."
        )
    if ENVIRONMENT.exists():
        print("Bringing .venv up to date, and mending it if needed.", flush=True)
    else:
        print("Installing the course into .venv. This can take a few minutes, once.", flush=True)
    for old in list(ENVIRONMENT.glob("ready*")):
        remove(old)
    set_up(extras)
    for done in {"", extras}:
        (ENVIRONMENT / f"ready{done}.txt").write_text("\n".join(sorted(state())))


def main(arguments: List[str]) -> int:
    testing = arguments[:1] == ["test"]
    if not (HERE / "pyproject.toml").is_file():
        sys.exit("The course's other files are not beside start.py. Unpack the whole zip first.")
    try:
        install(f"[{arguments[0]}]" if arguments[:1] in (["test"], ["site"]) else "")
    except (Failed, OSError) as error:
        sys.exit(explain(str(error)))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish the installation.")

    path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    inside = {**variables(), "PATH": path, "VIRTUAL_ENV": str(ENVIRONMENT)}
    if testing:
        options = [option for option in arguments[1:] if option != "--all"]
        if "--all" not in arguments:
            options.append("--ignore=tests/slow")
        pytest = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal", *options]
        return subprocess.call(pytest, cwd=HERE, env=inside)
    if not arguments:
        arguments = ["lab", str(MY_LESSONS)]
    elif arguments in (["check"], ["update"]) and MY_LESSONS.is_dir():
        arguments = [*arguments, str(MY_LESSONS)]
    process = subprocess.Popen([str(PYTHON), "-P", "-m", "cutgrader", *arguments], env=inside)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # the command also received the Ctrl-C, and handles it
            pass


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
