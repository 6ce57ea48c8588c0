"""Our rendering of awkward proofs, beside JupyterLab's own."""

import unicodedata

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from cutgrader.classroom.lab import lab_command
from cutgrader.pages.markup import macros_in, to_html
from tests.pages.proofs import ADDRESSES, AWKWARD, PICTURES
from tests.slow.browser.lab import TOKEN, serving

# A cell's tags and words, and each formula's symbols and size. Sizes are in heights of an x.
DESCRIBE = """cell => {
    const formulas = [];
    const describe = node => {
        if (node.nodeType == Node.TEXT_NODE) return node.data;
        if (node.matches(".jp-InternalAnchorLink")) return "";
        if (node.matches("mjx-container, [role=math]")) {
            const ours = node.matches("span");
            const symbols = [...node.querySelectorAll("use, text, mjx-c, mjx-utext")].map(
                symbol => symbol.matches("use")
                    ? String.fromCodePoint(parseInt(symbol.href.baseVal.split("-").pop(), 16))
                    : symbol.textContent);
            const ruler = document.createElement("div");
            (ours ? node : node.firstChild).append(ruler);
            ruler.style.cssText = `position: absolute; width: ${ours ? "100ex" : "44.2em"}`;
            const unit = ruler.offsetWidth / 100;
            ruler.remove();
            const drawn = node.querySelector(ours ? "svg" : "mjx-math").getBoundingClientRect();
            formulas.push({symbols: symbols.join(""), width: drawn.width / unit});
            return getComputedStyle(node).display.startsWith("inline") ? "[inline]" : "[displayed]";
        }
        if (node.matches("img")) return `[picture ${node.naturalWidth} at ${node.width}]`;
        if (node.matches("pre")) return `<pre>${node.textContent.trim()}</pre>`;
        const inside = [...node.childNodes].map(describe).join("");
        const tag = {del: "s"}[node.localName] ?? node.localName;
        return tag == "div" ? inside : `<${tag}>${inside}</${tag}>`;
    };
    const outline = describe(cell).replace(/\\s+/g, " ").replace(/ ?([<>]) ?/g, "$1").trim();
    return {outline, formulas};
}"""
FILL_THE_LINE = ("align", "a long line")  # so their width is the page's


def letters(formula):
    """Brackets and arrows that stretch are made of other pieces in SVG, so they are left out."""
    return sorted(filter(str.isalnum, unicodedata.normalize("NFKC", formula["symbols"])))


def test_proofs_look_as_they_do_in_jupyterlab(page, tmp_path):
    attachments = {name: {kind: data} for name, (kind, data) in PICTURES.items()}
    cells = [new_markdown_cell(text, attachments=attachments) for text in AWKWARD.values()]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), tmp_path / "proofs.ipynb")
    page.set_viewport_size({"width": 1100, "height": 2400})
    with serving(lab_command(tmp_path), tmp_path) as address:
        page.goto(f"{address}/lab/tree/proofs.ipynb?token={TOKEN}")
        shown = page.locator(".jp-Notebook .jp-RenderedMarkdown")
        expect(shown).to_have_count(len(AWKWARD))
        expect(shown.last.locator("mjx-container")).to_be_visible()
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.evaluate("async () => { await document.fonts.ready }")
        theirs = [cell.evaluate(DESCRIBE) for cell in shown.all()]
        page.locator(".jp-Notebook").screenshot(path=tmp_path / "jupyterlab.png")

    html, macros = "", ""
    for text in AWKWARD.values():
        html += f"<section>{to_html(text, ADDRESSES, macros)}</section>"
        macros += macros_in(text)
    page.goto("about:blank")
    page.set_content(f'<!DOCTYPE html><body style="font:14px system-ui;width:700px">{html}')
    ours = [cell.evaluate(DESCRIBE) for cell in page.locator("section > div").all()]
    page.locator("body").screenshot(path=tmp_path / "ours.png")

    for name, our, their in zip(AWKWARD, ours, theirs, strict=True):
        assert our["outline"] == their["outline"], name
        for mine, model in zip(our["formulas"], their["formulas"], strict=True):
            assert letters(mine) == letters(model), name
            if name not in FILL_THE_LINE:
                assert mine["width"] == pytest.approx(model["width"], rel=0.05, abs=0.5), name
