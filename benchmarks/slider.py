"""From a move of the beta slider to the new picture, in a real JupyterLab."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests.slow.browser.lab import browser_page, notebook_of, running

from .row import Row

OURS = "from graphcuts.viz.explorer import beta_explorer\nbeta_explorer()"
PEER = """
import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, interact

import graphcuts as gc
from graphcuts.viz.explorer import CURVE_BETAS, PICTURES, corrupt

scene = corrupt(PICTURES["cameraman, 256 x 256"](), "flips", 0.25, 8)
unit = gc.greig_energy(scene.llr, 1, 8)
errors = [gc.error_rate(gc.restore(scene.llr, beta, 8), scene.truth) for beta in CURVE_BETAS]

@interact(beta=FloatSlider(0.3, min=0, max=3, step=0.01))
def show(beta):
    x = gc.restore(scene.llr, beta, 8)
    _, axes = plt.subplot_mosaic("abc;ddd", figsize=(10, 5.5), height_ratios=[2, 1])
    images = {"true": scene.truth, "observed": scene.observed, "restored": x}
    for key, (title, image) in zip("abc", images.items()):
        axes[key].imshow(image, cmap="gray_r")
        axes[key].set(title=title, xticks=[], yticks=[])
    error = gc.error_rate(x, scene.truth)
    axes["d"].plot(CURVE_BETAS, errors, "-", [beta], [error], "o")
    axes["d"].set_title(f"{error:.1%}  {unit.data_term(x):.0f}  {beta * unit.prior_term(x):.0f}")
    plt.show()
"""
# Milliseconds from setting the slider until the browser has loaded the picture that answers it.
MOVE = """([picture, beta]) => new Promise(resolve => {
    const slider = [...document.querySelectorAll(".widget-slider .noUi-target")].pop();
    const start = performance.now();
    const loaded = event => {
        if (!event.target.matches(picture)) return;
        document.removeEventListener("load", loaded, true);
        resolve(performance.now() - start);
    };
    document.addEventListener("load", loaded, true);
    setTimeout(resolve, 3000, null);  // two values of beta can give the very same picture
    slider.noUiSlider.set(beta);
})"""
BETAS = [0.2 + 0.05 * step for step in range(25) if step != 2]


def latency(code: str, picture: str) -> float:
    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as folder:
        path = notebook_of(Path(made), code)
        with browser_page(shutil.which("chromium")) as page, running(page, path, folder):
            page.locator(picture).wait_for()
            page.wait_for_timeout(6000)  # for our error curve, as the peer has had for its own
            times = []
            for beta in BETAS:
                times.append(page.evaluate(MOVE, [picture, beta]))
                page.wait_for_timeout(200)
    return statistics.median(filter(None, times))


def rows() -> Iterator[Row]:
    ours, theirs = latency(OURS, "img.restored-picture"), latency(PEER, ".widget-interact img")
    work, peer = "beta slider to new picture, 256x256", "`interact` with matplotlib"
    yield Row(work=work, peer=peer, ours=ours, theirs=theirs, unit="ms")
