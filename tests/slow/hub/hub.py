"""A JupyterHub on loopback, and what a user does there in a browser."""

import secrets
import socket
import time
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.slow.browser.lab import PATIENCE, command
from tests.slow.hub.machine import USERS

PASSWORD = secrets.token_hex()
INSTALL = """
python3 -m venv /opt/hub
/opt/hub/bin/pip install 'jupyterhub==6.1.*'
npm install --prefix proxy configurable-http-proxy@5
"""
# The hub that the administrator has before the recipe. The dummy authenticator is for tests only.
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.ConfigurableHTTPProxy.command = "proxy/node_modules/.bin/configurable-http-proxy"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allow_all = False
c.Authenticator.allowed_users = {users!r}
c.Spawner.http_timeout = c.Spawner.start_timeout = {patience}
c.Spawner.args = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",  # it runs npm, which is slow
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
"""
# Types a line into a new terminal, and gives what appears until the line has finished.
TERMINAL = """async line => {
    const terminal = await jupyterapp.serviceManager.terminals.startNew();
    window.shown = "";
    terminal.messageReceived.connect((_, {type, content}) => {
        if (type == "stdout") shown += content.join("");
    });
    terminal.send({type: "stdin", content: [`echo BE''GIN; ${line}; echo FIN''ISHED; exit\\r`]});
}"""


def start_hub(machine, settings, log):
    """Gives the hub's address. The hub runs until the machine ends."""
    with ExitStack() as stack:
        free = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [each.getsockname()[1] for each in free]
    config = CONFIG.format(*ports, password=PASSWORD, users=set(USERS), patience=PATIENCE)
    machine.path("/home/root/jupyterhub_config.py").write_text(config + settings, encoding="utf-8")
    hub = machine.start("root", "/opt/hub/bin/jupyterhub", log)
    deadline = time.monotonic() + PATIENCE
    while b"JupyterHub is now running" not in log.read_bytes():
        assert hub.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
        time.sleep(0.2)
    return f"http://127.0.0.1:{ports[0]}"


def log_in(page, address, name):
    page.goto(address)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


class Lecturer:
    """The lecturer, in Formgrader."""

    def __init__(self, page, address):
        self.page, self.address = page, f"{address}/user/lecturer/formgrader"
        log_in(page, address, "lecturer")
        page.wait_for_url("**/formgrader/manage_assignments*")

    def press(self, button, row, view="manage_assignments"):
        """Gives the text of the button's dialog."""
        self.page.goto(f"{self.address}/{view}")
        self.page.locator("#main-table tr", has_text=row).locator(f"td.{button} a").click()
        return self.page.locator(".modal.in").inner_text()

    def comment(self, submission, text):
        self.page.goto(f"{self.address}/submissions/{submission}/")
        self.page.wait_for_function("() => formgrader.grades?.loaded && formgrader.comments.loaded")
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            self.page.locator("textarea.comment").first.fill(text)
            self.page.keyboard.press("Tab")


class Student:
    """A student, in JupyterLab."""

    def __init__(self, page, address, name):
        self.page = page
        log_in(page, address, name)
        page.wait_for_function("() => window.jupyterapp")
        page.evaluate("async () => { await jupyterapp.restored }")

    def terminal(self, *lines):
        self.page.evaluate(TERMINAL, "; ".join(lines))
        self.page.wait_for_function("() => shown.includes('FINISHED')")
        return self.page.evaluate("shown").partition("BEGIN")[2].partition("FINISHED")[0]

    def save(self, path, notebook):
        script = """async ([path, content]) => {
            await jupyterapp.serviceManager.contents.save(path, {type: "notebook", content});
        }"""
        self.page.evaluate(script, [path, notebook])

    def has_command(self, name):
        return self.page.evaluate("name => jupyterapp.commands.hasCommand(name)", name)

    def press(self, button, table):
        """Press a button in one of the Assignment List's three tables."""
        command(self.page, "nbgrader:open-assignment-list")
        self.assignments(table).get_by_role("button", name=button, exact=True).click()

    def assignments(self, table):
        return self.page.locator(f"#{table}_assignments_list")

    def fetch(self, lesson):
        self.press("Fetch", "released")
        expect(self.assignments("fetched")).to_contain_text(lesson)

    def submit(self, lesson):
        self.press("Submit", "fetched")
        expect(self.assignments("submitted")).to_contain_text(lesson)

    def feedback(self, lesson):
        """Fetch the page and open it. Gives its body."""
        self.press("Fetch Feedback", "submitted")
        self.assignments("submitted").get_by_text("view feedback").click()
        self.page.locator(".jp-DirListing-item", has_text=f"{lesson}.html").dblclick()
        return self.page.frame_locator(".jp-HTMLViewer iframe").locator("body")
