"""What Colab does to a notebook, and a web host for the students' zip."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

STAND_IN = Path(__file__).with_name("stand_in")  # has the module google.colab
RUN = {"status": "ok", "timestamp": 1, "elapsed": 5, "user": {"displayName": "A", "userId": "1"}}


def as_colab_saves(notebook, metadata=True, ids=True):
    """Its JSON. Colab may lose the metadata that is not its own, and may give cells new ids."""
    saved = json.loads(json.dumps(notebook))
    for number, cell in enumerate(saved["cells"]):
        own_id = cell.pop("id")
        cell["source"] = "".join(cell["source"]).splitlines(keepends=True)
        cell["metadata"] = cell["metadata"] if metadata else {}
        cell["metadata"]["id"] = own_id if ids else f"Xq_{number:09}"
        cell.pop("attachments", None)
        if cell["cell_type"] == "code":
            cell["metadata"] |= {"colab": {"height": 35}, "outputId": "1-a", "executionInfo": RUN}
            cell["execution_count"] = number
    model = {"model_module": "@jupyter-widgets/controls", "model_name": "VBoxModel", "state": {}}
    saved["metadata"] = (saved["metadata"] if metadata else {}) | {
        "colab": {"provenance": [{"file_id": "1", "timestamp": 1}]},
        "kernelspec": {"display_name": "Python 3", "name": "python3"},
        "widgets": {"application/vnd.jupyter.widget-state+json": {"0a": model}},  # no "state" key
    }
    return saved | {"nbformat_minor": 0}


@contextmanager
def hosting(folder):
    """Gives the folder's address, and a list of the paths that are asked for."""
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=partial(server.serve_forever, 0.01), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", requests
        finally:
            server.shutdown()
