"""Drives Jupyter Notebook 6, which shows the widgets of Colab's ipywidgets 7."""

import json
import os
import socket
import time
from contextlib import contextmanager, suppress

import nbformat
import psutil

from tests.slow.browser.lab import PATIENCE, TOKEN, kill_with_kernels

# As in lab.py, `unanswered` has the ids of the messages that the kernel has not finished with.
WATCH = """() => {
    window.unanswered = new Set();
    const kernel = Jupyter.notebook.kernel, send = kernel.send_shell_message;
    kernel.send_shell_message = function (kind) {
        const id = send.apply(this, arguments);
        if (["comm_msg", "execute_request"].includes(kind)) unanswered.add(id);
        return id;
    };
    const status = kernel.get_iopub_handler("status");
    kernel.register_iopub_handler("status", (msg) => {
        status(msg);
        if (msg.content.execution_state == "idle") unanswered.delete(msg.parent_header.msg_id);
    });
}"""
READY = """() => window.Jupyter?.notebook?.kernel?.info_reply?.status
    && Jupyter.notebook.kernel.widget_manager"""


@contextmanager
def running(page, colab, notebook, folder):
    """The notebook in `folder`, after Run All."""
    nbformat.write(notebook, folder / "cells.ipynb")
    runtime = folder / ".runtime"
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--NotebookApp.token={TOKEN}"]
    with socket.create_server(("127.0.0.1", 0)) as probe:  # it tries others if this one is taken
        options.append(f"--port={probe.getsockname()[1]}")
    folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")
    server = psutil.Popen(
        [colab.python, "-m", "notebook", *options],
        cwd=folder,
        env=os.environ | colab.variables | dict.fromkeys(folders, str(runtime)),
    )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (address := _address(runtime)):
            assert server.poll() is None and time.monotonic() < deadline, "It did not start."
            time.sleep(0.2)
        page.goto(f"{address}notebooks/cells.ipynb?token={TOKEN}")
        page.wait_for_function(READY)
        page.evaluate(WATCH)
        page.evaluate("() => Jupyter.notebook.execute_all_cells()")
        page.wait_for_function("() => !unanswered.size")
        yield
    finally:
        kill_with_kernels(server)


def _address(runtime):
    for path in runtime.glob("nbserver-*.json"):
        with suppress(json.JSONDecodeError):  # half written
            return json.loads(path.read_text(encoding="utf-8"))["url"]
    return None
