"""Drives a real JupyterLab in Chromium.

To look at a lesson as a student sees it, one screen a file:

    python -m tests.slow.browser.lab course/03_greig.ipynb FOLDER [light|dark] [HEIGHT]
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

from cutgrader.classroom.lab import lab_command

TOKEN = "test"
PATIENCE = 180  # seconds; only a failing test waits this long
QUIET = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    f"--IdentityProvider.token={TOKEN}",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{NOTEBOOK}.sessionContext.session?.kernel"
# Keeps the ids of the widget messages that the kernel has not yet finished with. A control sends
# the value that it held back before `iopubMessage` reports the last one, so there is no gap.
WATCH = f"""() => {{
    window.unanswered = new Set();
    {KERNEL}.anyMessage.connect((_, {{msg, direction}}) => {{
        if (direction == "send" && msg.header.msg_type == "comm_msg")
            unanswered.add(msg.header.msg_id);
    }});
    {KERNEL}.iopubMessage.connect((_, msg) => {{
        if (msg.content.execution_state == "idle") unanswered.delete(msg.parent_header.msg_id);
    }});
}}"""
SETTLED = "() => !unanswered.size && [...document.images].every(img => img.complete)"
WIDGETS = ".jp-OutputArea-output:has(.jupyter-widgets)"
CLOSED_WIDGETS = ".jp-OutputArea-output.lm-mod-hidden"  # such as a finished progress bar


@contextmanager
def serving(command, folder, own_home=None):
    """Run a command that starts JupyterLab in `folder`, and give its address.

    With `own_home`, JupyterLab keeps the user's settings there, and none is made for the tests.
    """
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as log:
        home = str(own_home or scratch)
        for path in Path(home).glob("jpserver-*.json"):  # of a server that was killed
            path.unlink()
        for plugin, text in () if own_home else SETTINGS.items():
            path = Path(home, "@jupyterlab", f"{plugin}.jupyterlab-settings")
            path.parent.mkdir(parents=True)
            path.write_text(text, encoding="utf-8")
        names = ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_RUNTIME_DIR")
        server = psutil.Popen(
            [*map(str, command), *QUIET],
            cwd=folder,
            env=os.environ | dict.fromkeys(names, home),
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        try:
            deadline = time.monotonic() + PATIENCE
            while not (port := _port(home)):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read().decode()}")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            kill_with_kernels(server)


def kill_with_kernels(server):
    with suppress(psutil.NoSuchProcess):
        for process in [*server.children(recursive=True), server]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    server.wait()


def _port(home):
    """The port that the server chose, once it is listening there."""
    for path in Path(home).glob("jpserver-*.json"):
        with suppress(json.JSONDecodeError):  # half written
            port = json.loads(path.read_text(encoding="utf-8"))["port"]
            with socket.socket() as probe:
                return port if probe.connect_ex(("127.0.0.1", port)) == 0 else None
    return None


@contextmanager
def browser_page(chromium):
    """A laptop-sized page that can reach this machine only."""
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        expect.set_options(timeout=1000 * PATIENCE)
        yield new_page(browser)
        browser.close()


def new_page(browser):
    """A page with its own cookies, as another person has."""
    context = browser.new_context(viewport={"width": 1280, "height": 1000})
    context.set_default_timeout(1000 * PATIENCE)
    outside = lambda url: urlsplit(url).hostname not in ("127.0.0.1", None)  # noqa: E731
    context.route(outside, lambda route: route.abort())
    return context.new_page()


def command(page, name, **arguments):
    script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def notebook_of(folder, *sources):
    """Write a notebook with these code cells, and give its path."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path = folder / "cells.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


@contextmanager
def running(page, notebook, folder):
    """A copy of the notebook in `folder`, open in JupyterLab, after Run All."""
    shutil.copy(notebook, folder)
    with serving(lab_command(Path(folder)), folder) as address:
        page.goto(f"{address}/lab/tree/{Path(notebook).name}?token={TOKEN}")
        page.wait_for_function("() => window.jupyterapp")
        page.evaluate("async () => { await window.jupyterapp.restored }")
        page.wait_for_function(f"() => {NOTEBOOK}?.sessionContext?.isReady")
        page.wait_for_function(f"() => {KERNEL}?.status == 'idle'")
        page.evaluate(WATCH)
        command(page, "notebook:run-all-cells")
        cells = f"{NOTEBOOK}.content.widgets.map(cell => cell.model)"
        page.wait_for_function(f"() => {cells}.every(c => c.type != 'code' || c.executionCount)")
        outputs = page.evaluate(f"() => {cells}.flatMap(c => c.outputs?.toJSON() ?? [])")
        views = sum("widget-view" in kind for output in outputs for kind in output.get("data", ()))
        expect(page.locator(f"{WIDGETS}, {CLOSED_WIDGETS}")).to_have_count(views)
        settle(page)
        yield page


def settle(page):
    """Wait until the kernel has answered every control, and the pictures have loaded.

    Without it, a click can overtake a slider's last value, and a late picture can pass for the
    answer to the next step, or move the page under the mouse.
    """
    page.wait_for_function(SETTLED)


def picture_names(page):
    """What a screen reader calls each live picture, from Chromium's accessibility tree."""
    devtools, names = page.context.new_cdp_session(page), []
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    found = devtools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "img.widget-image"})
    for image, node in zip(page.locator("img.widget-image").all(), found["nodeIds"]):
        image.scroll_into_view_if_needed()
        tree = devtools.send("Accessibility.getPartialAXTree", {"nodeId": node})
        names.append(tree["nodes"][0]["name"]["value"])
    return names


@contextmanager
def changes(page, image):
    """Wait, after the block, until this <img> shows other pixels than it did before."""
    pixels = """img => {
        if (!img.complete || !img.naturalWidth) return null;
        const size = {width: img.naturalWidth, height: img.naturalHeight};
        const canvas = Object.assign(document.createElement("canvas"), size);
        canvas.getContext("2d").drawImage(img, 0, 0);
        return canvas.toDataURL();
    }"""
    settle(page)
    element = image.element_handle()
    before = page.wait_for_function(pixels, arg=element).json_value()
    yield
    differs = f"([img, old]) => ![null, old].includes(({pixels})(img))"
    page.wait_for_function(differs, arg=[element, before])
    settle(page)


def widget(page, text):
    """The whole widget that shows this text."""
    return page.locator(WIDGETS).filter(has_text=text).first


def slide(page, scope, name, fraction):
    """Drag the named slider's handle by mouse to this fraction of its track."""
    control = scope.locator(".widget-slider").filter(has=page.get_by_text(name, exact=True)).first
    settle(page)
    control.get_by_role("slider").hover()
    page.mouse.down()
    track = control.locator(".noUi-base").bounding_box()
    page.mouse.move(track["x"] + fraction * track["width"], track["y"], steps=3)
    page.mouse.up()
    settle(page)


def photograph(notebook, output, theme="light", height=768):
    Path(output).mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        browser_page(shutil.which("chromium")) as page,
        running(page, notebook, folder),
    ):
        page.set_viewport_size({"width": 1366, "height": int(height)})
        if theme == "dark":
            command(page, "apputils:change-theme", theme="JupyterLab Dark")
            page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.wait_for_timeout(4000)  # for the formulas, and the explorer's curve
        scroller = page.locator(".jp-WindowedPanel-outer")
        last = page.locator(".jp-Notebook .jp-Cell").last
        bottom = "e => e.getBoundingClientRect().bottom"
        for number in count():
            scroller.evaluate("(e, n) => e.scrollTo(0, n * (e.clientHeight - 100))", number)
            page.wait_for_timeout(400)
            scroller.screenshot(path=Path(output, f"{Path(notebook).stem}-{number:02}.png"))
            if last.evaluate(bottom) <= scroller.evaluate(bottom):
                break


if __name__ == "__main__":
    photograph(*sys.argv[1:])
