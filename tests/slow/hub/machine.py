"""A Linux machine with its own users, in namespaces. Nothing outside its folder is written."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
from uv import find_uv_bin

USERS = {"lecturer": 61001, "ann": 61002, "bob": 61003}
PYTHON = Path("/usr/bin/python3")  # the tests' own Python may be in a home folder
# /tmp is last, because it may hold the others.
REPLACED = ["etc/passwd", "etc/group", "home", "opt", "usr/local/share", "tmp"]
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
sed -i 's/--quiet/--quiet --no-deps/' "$3/bin/pip"
printf '%s\\n' /opt/tests/{packages} /opt/hub/{packages} > "$3/{packages}/borrowed.pth"
cp -r /opt/tests/etc "$3"
mkdir "$3/share"
ln -s /opt/tests/share/jupyter "$3/share"
"""


class Machine:
    def __init__(self, folder, first_process, started):
        self.folder, self.started = folder, started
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
        variables = [f"HOME={home}", "PATH=/opt/tools:/usr/local/bin:/usr/bin:/bin"]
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
    """When the block ends, every process in the machine ends, and its files are deleted."""
    _fill(folder)
    mounts = "".join(f"mount --no-mtab --rbind {name} /{name}; " for name in REPLACED)
    tests = f"mount --no-mtab --bind --read-only {shlex.quote(sys.prefix)} opt/tests;"
    namespaces = ["unshare", "--mount", "--pid", "--mount-proc", "--fork", "--kill-child"]
    command = [*namespaces, "bash", "-ec", f"{tests} {mounts} echo ready; read"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    started = []
    try:
        with subprocess.Popen(command, cwd=folder, **pipes) as process:
            assert process.stdout.readline() == b"ready\n"
            [first] = psutil.Process(process.pid).children()
            yield Machine(folder, first.pid, started)
    finally:
        for each in started:
            each.wait()
        shutil.rmtree(folder)


def _fill(folder):
    for name in ("etc", "home/root", "opt/tools", "opt/tests", "usr/local/share", "tmp"):
        (folder / name).mkdir(parents=True)
    for path in folder.rglob("*"):
        path.chmod(0o1777 if path.name == "tmp" else 0o755)
    for name, number in USERS.items():
        home = folder / "home" / name
        home.mkdir()
        home.chmod(0o755 if name == "lecturer" else 0o700)  # the solutions must not depend on it
        os.chown(home, number, number)
    packages = f"lib/{PYTHON.resolve().name}/site-packages"
    can_borrow = Path(sys.prefix, packages, "jupyterlab").is_dir()
    accounts = {"root": 0, **USERS}.items()
    files = {
        "etc/passwd": "".join(f"{x}:x:{n}:{n}::/home/{x}:/bin/bash\n" for x, n in accounts),
        "etc/group": "".join(f"{x}:x:{n}:\n" for x, n in accounts),
        "opt/tools/python3": QUICK_VENV + (BORROW.format(packages=packages) if can_borrow else ""),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
        (folder / name).chmod(0o755)
    shutil.copy(find_uv_bin(), folder / "opt/tools/uv")
