"""A Linux machine with its own users, in namespaces. What it writes stays in memory."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

import psutil
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

USERS = {"lecturer": 61001, "ann": 61002, "bob": 61003}
PYTHON = Path("/usr/bin/python3")  # the tests' own Python may be in a home folder
# The machine's first process. It gets the tests' environment and Node.js, and waits for its input.
BOOT = """
mount="mount --no-mtab --no-canonicalize"
$mount --bind passwd /etc/passwd
$mount --bind group /etc/group
$mount --bind --read-only "$1" tests
$mount --bind --read-only "$2" node
for name in /home /opt /usr/local/share; do $mount -t tmpfs -o mode=755 tmpfs $name; done
mkdir -m 755 /opt/tools /opt/tests /opt/node
for name in tests node; do $mount --bind $name /opt/$name; done
$mount -t tmpfs tmpfs /tmp
echo ready
read
"""
# pip takes minutes. This `python3 -m venv DIR` makes an environment whose pip is uv.
QUICK_VENV = f"""#!/bin/sh -e
{PYTHON} "$@" --without-pip
cat > "$3/bin/pip" <<'END'
#!/bin/sh
exec /opt/tools/uv pip "$@" --quiet --python "$(dirname "$0")/python"
END
chmod +x "$3/bin/pip"
"""
# To unpack and compile every dependency twice takes another minute. So, if the two Pythons match,
# an environment borrows them from the tests and from the hub. It installs only what the page names.
BORROW = """
[ "$3" != /opt/hub ] || exit 0
sed -i '1a case "$*" in *--no-deps*) ;; *) set -- "$@" --no-deps ;; esac' "$3/bin/pip"
printf '%s\\n' /opt/tests/{packages} /opt/hub/{packages} > "$3/{packages}/borrowed.pth"
cp -r /opt/tests/etc "$3"
cp /opt/tests/bin/ruff "$3/bin"
sed "1c #!$(realpath "$3")/bin/python" /opt/hub/bin/alembic > "$3/bin/alembic"
chmod +x "$3/bin/alembic"
mkdir "$3/share"
ln -s /opt/tests/share/jupyter "$3/share"
"""


class Machine:
    def __init__(self, first_process, started):
        self.folder, self.started = Path(f"/proc/{first_process}/root"), started
        self.enter = ["nsenter", f"--target={first_process}", "--mount", "--pid"]

    def path(self, inside):
        """Where the tests find one of the machine's files."""
        return self.folder / inside.lstrip("/")

    def _command(self, user, script):
        number, home = USERS.get(user, 0), f"/home/{user}"
        become = ["setpriv", f"--reuid={number}", f"--regid={number}", "--clear-groups"]
        # The other variables stay, since they may say how to reach the package index.
        drop = [x for x in os.environ if x.startswith(("PYTHON", "JUPYTER", "XDG_", "TMP"))]
        drop += ["VIRTUAL_ENV", "UV_CACHE_DIR"]
        variables = [f"HOME={home}", "PATH=/opt/tools:/usr/local/bin:/usr/bin:/bin:/opt/node/bin"]
        environment = ["env", f"--chdir={home}", *(f"--unset={x}" for x in drop), *variables]
        return [*self.enter, *become, *environment, "bash", "-ec", script]

    def run(self, user, script):
        command = self._command(user, script)
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def start(self, user, script, log):
        command = self._command(user, script)
        with log.open("wb") as file:
            self.started.append(subprocess.Popen(command, stdout=file, stderr=file))
        return self.started[-1]


@contextmanager
def new_machine(folder):
    """When the block ends, every process in the machine ends, and its files are gone."""
    accounts = {"root": 0, **USERS}.items()
    passwd = "".join(f"{x}:x:{n}:{n}::/home/{x}:/bin/bash\n" for x, n in accounts)
    _write(folder / "passwd", passwd)
    _write(folder / "group", "".join(f"{x}:x:{n}:\n" for x, n in accounts))
    for name in ("tests", "node"):
        (folder / name).mkdir()
    node = Path(shutil.which("node")).resolve().parents[1]
    namespaces = ["unshare", "--mount", "--pid", "--mount-proc", "--fork", "--kill-child"]
    command = [*namespaces, "bash", "-ec", BOOT, "boot", sys.prefix, node]
    pipes, started = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}, []
    try:
        with subprocess.Popen(command, cwd=folder, **pipes) as process:
            assert process.stdout.readline() == b"ready\n"
            [first] = psutil.Process(process.pid).children()
            machine = Machine(first.pid, started)
            _fill(machine)
            yield machine
    finally:
        for each in started:
            each.wait()


def _fill(machine):
    for name, number in {"root": 0, **USERS}.items():
        home = machine.path(f"/home/{name}")
        home.mkdir()
        home.chmod(0o755 if name == "lecturer" else 0o700)  # the solutions must not depend on it
        os.chown(home, number, number)
    _write(machine.path("/opt/tools/python3"), QUICK_VENV + _borrowing())
    shutil.copy(find_uv_bin(), machine.path("/opt/tools/uv"))


def _borrowing():
    packages = f"lib/{PYTHON.resolve().name}/site-packages"
    if not Path(sys.prefix, packages, "jupyterlab").is_dir():
        return ""
    version = subprocess.check_output([PYTHON, "--version"], encoding="utf-8").split()[1]
    too_new = [
        package.name
        for package in metadata.distributions()
        if version not in SpecifierSet(package.metadata.get("Requires-Python", ""))
    ]
    own = f'"$3/bin/pip" install {" ".join(too_new)}\n' if too_new else ""
    return BORROW.format(packages=packages) + own


def _write(path, text):
    path.write_text(text, encoding="utf-8")
    path.chmod(0o755)
