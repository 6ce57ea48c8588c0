import pytest

from cutgrader.errors import UserError
from cutgrader.files import write
from cutgrader.submissions.identity import UNSAFE_ON_WINDOWS


def test_a_path_that_is_too_long_for_windows_is_called_that(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with pytest.raises(UserError, match="too long for Windows"):
        write(tmp_path / ("x" * 252), b"")


def test_a_device_of_windows_is_no_file_name_even_with_a_suffix():
    names = ["aux.py", "CON", "nul.tar.gz", "auxiliary.py", "conrad", "my aux.py"]
    assert [name for name in names if UNSAFE_ON_WINDOWS.search(name)] == names[:3]
