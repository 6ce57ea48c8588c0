"""start.py with nothing installed. tests/slow/install/test_start_py.py runs it for real."""

import json
import os
import shutil
import subprocess
import sys
from unittest.mock import Mock

import pytest

import start
from cutgrader.paths import ROOT
from tests.school import download, run

# What uv and pip print.
NO_WHEEL = "No solution found when resolving dependencies: pymaxflow has no usable wheels"
NO_COMPILER = "Failed to build `pymaxflow==1.3.2`\nerror: command 'g++' failed"
NO_NETWORK = "error sending request\n  cause: client error (Connect)\n  cause: tcp connect error"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    here = download(tmp_path / "mon cours é", {"pyproject.toml": "one"})
    old = start.HERE
    for name in ("HERE", "MY_LESSONS", "TOOLS", "ENVIRONMENT", "SCRIPTS", "PYTHON"):
        monkeypatch.setattr(start, name, here / getattr(start, name).relative_to(old))
    monkeypatch.setattr(start, "long_paths_allowed", lambda: True)
    return here


def site_packages():
    return start.ENVIRONMENT / ("Lib" if start.WINDOWS else "lib/python3.13") / "site-packages"


def add_package(name):
    record = f'{name}/core.py,,\n"{name}/a,b.txt",,\n{name}/__pycache__/gone.pyc,,\n'
    origin = json.dumps({"url": start.HERE.as_uri()})
    files = {f"{name}/core.py": "", f"{name}/a,b.txt": ""}
    files |= {f"{name}-1.dist-info/RECORD": record, f"{name}-1.dist-info/direct_url.json": origin}
    download(site_packages(), files)


class Tools:
    """Stands in for `start.run`. A command fails if it has one of the texts in `errors`."""

    def __init__(self):
        self.commands, self.errors = [], {}

    def __call__(self, *command, **settings):
        self.commands.append(line := " ".join(map(str, command)))
        for text, error in self.errors.items():
            if text in line:
                raise start.Failed(error)
        if "venv" in command:
            download(start.ENVIRONMENT, {"pyvenv.cfg": ""})
        if "install" in command:
            add_package("graphcuts")
            add_package("numpy")
        return ""

    def ran(self, text):
        return [line for line in self.commands if text in line]


@pytest.fixture
def tools(folder, monkeypatch):
    monkeypatch.setattr(start, "run", tools := Tools())
    return tools


@pytest.fixture
def installed(tools):
    start.install("")
    add_package("mine")
    tools.commands.clear()
    return tools


def failure():
    with pytest.raises(SystemExit) as stop:
        start.main(["--version"])
    return stop.value.code


def test_a_second_start_installs_nothing(installed):
    start.install("")
    assert installed.commands == [f"{start.PYTHON} -I -c import cutgrader"]


def test_the_tests_packages_are_added_once(installed):
    for extras in ("[test]", "", "[test]"):
        start.install(extras)
    assert len(installed.ran("pip install")) == len(installed.ran("..[test]")) == 1


def test_the_site_command_gets_its_packages(installed, monkeypatch):
    monkeypatch.setattr(start.subprocess, "Popen", Mock())
    start.main(["site", "website"])
    assert len(installed.ran("..[site]")) == 1


DAMAGE = {
    "a file deleted": lambda: (site_packages() / "numpy" / "a,b.txt").unlink(),
    "a folder deleted": lambda: shutil.rmtree(site_packages() / "numpy"),
    "uninstalled": lambda: shutil.rmtree(site_packages() / "numpy-1.dist-info"),
    "half installed": lambda: (site_packages() / "numpy-1.dist-info" / "RECORD").write_text(""),
    "new requirements": lambda: (start.HERE / "pyproject.toml").write_text("two"),
    "the last release": lambda: (start.ENVIRONMENT / "ready.txt").unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_mending_needs_no_network_and_keeps_what_the_user_added(installed, damage):
    DAMAGE[damage]()
    start.install("")
    start.install("")
    assert installed.ran("pip install") == installed.ran("--offline") != []
    assert len(installed.ran("pip install")) == 1 and not installed.ran("--reinstall")
    assert (site_packages() / "mine" / "core.py").exists()


def test_an_interrupted_installation_is_finished(installed):
    DAMAGE["a file deleted"]()
    installed.errors["compileall"] = "stopped"
    assert "stopped" in failure()
    installed.errors.clear()
    start.install("")
    assert len(installed.ran("compileall")) == 2


def test_an_environment_whose_python_is_gone_is_made_again(installed, capsys):
    installed.errors[f"{start.PYTHON} -I -c"] = "No Python at ..."
    failure()
    assert installed.ran(" venv ") and not (site_packages() / "mine").exists()
    assert "add them again" in capsys.readouterr().out


def test_only_the_link_is_removed_when_venv_is_a_link(tools, tmp_path):
    other = download(tmp_path / "other", {"thesis.txt": "mine"})
    try:
        start.ENVIRONMENT.symlink_to(other, target_is_directory=True)
    except OSError:
        pytest.skip("this user may not make links")
    start.install("")
    assert [*other.iterdir()] == [other / "thesis.txt"] and not start.ENVIRONMENT.is_symlink()


def test_the_python_that_ran_it_is_used_only_if_it_has_wheels(tools):
    start.install("")
    assert tools.ran(" venv ")[0].endswith(sys._base_executable)
    shutil.rmtree(start.ENVIRONMENT)
    tools.errors[start.HAS_WHEELS] = "AssertionError"
    start.install("")
    assert tools.ran(" venv ")[1].endswith(start.WITH_WHEELS)


@pytest.mark.parametrize(
    "change, status",
    [
        ("", 0),
        ("sys.version_info = 3, 10, 9", 1),
        ("sys.version_info = 3, 14, 0", 1),
        ("sys.maxsize = 2**31 - 1", 1),
        ("sys.implementation.name = 'pypy'", 1),
        ("sysconfig.get_platform = lambda: 'win-arm64'", 1),
        ("sysconfig.get_config_var = {'Py_GIL_DISABLED': 1}.get", 1),
    ],
)
def test_which_pythons_have_wheels(change, status):
    usual = "sys.version_info = 3, 13, 0; sysconfig.get_platform = str"
    code = f"import sys, sysconfig\nsysconfig.get_config_vars()\n{usual}\n{change}"
    said = run(sys.executable, "-c", code + start.HAS_WHEELS, status=status)
    assert ("AssertionError" in said) == bool(status)


def test_with_no_wheels_it_compiles_and_later_takes_a_better_python(tools):
    tools.errors = {
        start.HAS_WHEELS: "AssertionError",
        start.WITH_WHEELS: "No interpreter found",
        "--only-binary": NO_WHEEL,
        "pip install": NO_COMPILER,
    }
    said = failure()
    assert NO_COMPILER in said and "C++ compiler" in said and "network" not in said
    tools.errors, tools.commands = {start.HAS_WHEELS: "AssertionError"}, []
    start.install("")
    assert tools.ran(start.WITH_WHEELS)


def test_a_network_failure_is_not_tried_twice(tools):
    tools.errors["pip install"] = NO_NETWORK
    assert "network connection" in failure() and len(tools.ran("pip install")) == 1


@pytest.mark.parametrize(
    "error, cause",
    [
        (NO_NETWORK, "network connection"),
        ("Retrying after connection broken by 'NewConnectionError'", "network connection"),
        ("connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED])'", "PIP_CERT"),
        ("client error (Connect)\n  cause: invalid peer certificate: UnknownIssuer", "PIP_CERT"),
        (f"{NO_COMPILER}\nNo space left on device (os error 28)", "disk is full"),
        ("failed to remove file: Access is denied. (os error 5)", "Close JupyterLab"),
        ("No interpreter found for CPython >=3.11, <3.14", "Install Python 3.13"),
        ("Failed to build `graphcuts @ file:///course`", "The reason is above"),
        ("ImportError: DLL load failed", "The reason is above"),
    ],
)
def test_a_failure_shows_the_tools_error_and_its_cause(tools, error, cause):
    tools.errors["pip install"] = error
    shown, _, advice = failure().partition("\n\nThe installation failed.")
    assert shown == error and cause in advice
    assert ("network" in advice) == ("network" in cause)


def test_with_no_pip_it_takes_the_users_uv_or_says_what_to_install(tools):
    tools.errors = dict.fromkeys(["pip --version", "pip3", "-m venv", str(start.TOOLS)], "missing")
    start.install("")
    assert tools.ran("pip install")[0].startswith("uv ")
    shutil.rmtree(start.ENVIRONMENT)
    tools.errors["uv --version"] = "missing"
    assert "apt install python3-pip" in failure()


def test_windows_path_limit_is_named_before_anything_is_installed(tools, folder, monkeypatch):
    monkeypatch.setattr(start, "long_paths_allowed", lambda: False)
    monkeypatch.setattr(start, "LONGEST_FOLDER", length := len(str(folder)) - 1)
    said = failure()
    assert f"has {length + 1} characters" in said and f"at most {length}" in said
    assert tools.commands == []
    monkeypatch.setattr(start, "LONGEST_FOLDER", length + 1)
    start.install("")


def test_uv_gets_pips_mirror_and_certificate(tmp_path, folder, monkeypatch):
    config = """
[global]
index-url = https://old.invalid/simple
cert = C:\\our certificates\\é.pem
find-links = one
    two
[install]
index-url = https://mirror.invalid/simple
trusted-host = old.invalid
"""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    (tmp_path / "pip.conf").write_text(config, encoding="locale")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_TRUSTED_HOST", "mirror.invalid")
    settings = start.uv_settings(start.run(sys.executable, "-m", "pip", "config", "list"))
    assert settings["UV_INDEX_URL"] == "https://mirror.invalid/simple"
    assert settings["UV_INSECURE_HOST"] == "mirror.invalid"
    assert settings["SSL_CERT_FILE"] == "C:\\our certificates\\é.pem"
    assert settings["UV_FIND_LINKS"] == "one,two"


def test_the_lessons_do_not_get_settings_that_point_to_another_python(installed, monkeypatch):
    for name in ("PYTHONPATH", "PYTHONHOME", "PIP_TARGET", "PIP_USER", "VIRTUAL_ENV", "MINE"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setattr(subprocess, "Popen", Mock())
    start.main([])
    given = subprocess.Popen.call_args.kwargs["env"]
    assert not {"PYTHONPATH", "PYTHONHOME", "PIP_TARGET"} & given.keys()
    assert (given["PIP_USER"], given["MINE"]) == ("0", "1")
    assert given["VIRTUAL_ENV"] == str(start.ENVIRONMENT)


def test_alone_among_a_students_files_it_asks_for_the_whole_zip(tmp_path):
    names = ("random", "venv", "csv", "json", "zipfile")
    download(tmp_path, {f"{name}.py": "raise SystemExit('mine')" for name in names})
    shutil.copy(ROOT / "start.py", tmp_path)
    assert "Unpack the whole zip" in run(sys.executable, "start.py", cwd=tmp_path, status=1)
