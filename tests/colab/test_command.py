import base64
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_raw_cell

from cutgrader.authoring.colab.addresses import zip_address, zip_on_site
from cutgrader.authoring.colab.notebooks import address_in
from cutgrader.authoring.release import leaks
from cutgrader.errors import UserError
from cutgrader.grading.cells import read_cells
from tests import sample
from tests.colab.helpers import as_colab_saves
from tests.reissue import holding
from tests.school import as_bytes, editing, graphcuts


@pytest.fixture
def root(new_class, tmp_path):
    return shutil.copytree(new_class, tmp_path / "my class")


def test_it_writes_each_lesson_and_the_zip_with_no_solution(root):
    assert "students.zip too" in graphcuts("colab", root)
    for lesson in sample.LESSONS:
        notebook = nbformat.read(root / "colab" / f"{lesson}.ipynb", 4)
        nbformat.validate(notebook)
        assert address_in(notebook.cells) == "" and not leaks(sample.source(lesson), notebook)
        assert notebook.cells[2:] == sample.untouched(lesson).cells
    with zipfile.ZipFile(root / "colab" / "students.zip") as archive:
        names = archive.namelist()
    assert not [name for name in names if "solutions/" in name or "graphcuts.json" in name]
    # Notebooks that students already have look for this path.
    assert "graphcuts-course/src/cutgrader/authoring/colab/install.py" in names


def test_it_overwrites_only_its_own_notebooks(root, tmp_path):
    graphcuts("colab", root, "--output", tmp_path / "out")
    graphcuts("colab", root, "--output", tmp_path / "out", "--address", "https://a.example/');$x")
    cells = nbformat.read(tmp_path / "out" / "02_cuts.ipynb", 4).cells
    assert address_in(cells) == "https://a.example/');$x"
    source = root / "source" / "03_greig"
    assert "not a notebook for Colab" in graphcuts("colab", root, "--output", source, status=1)
    assert [path.name for path in source.iterdir()] == ["03_greig.ipynb"]


def test_it_replaces_an_old_version_but_no_work(root):
    graphcuts("colab", root)
    with editing(root, "02_cuts") as source:
        source.cells[0].source = "# A new title"
    graphcuts("colab", root)
    notebook = nbformat.read(path := root / "colab" / "02_cuts.ipynb", 4)
    assert notebook.cells[2].source == "# A new title"
    notebook.cells.append(new_markdown_cell("My own proof."))
    nbformat.write(notebook, path)
    assert "has work in it" in graphcuts("colab", root, status=1)
    assert b"My own proof." in path.read_bytes()


def test_pictures_and_raw_cells_show_and_the_grader_sees_the_lessons_text(root):
    links = ['![a](my%20coins.png "Coins")', "<img width=9 src='./b(1).svg'>", "[c]: c.jpg"]
    with editing(root, "02_cuts") as source:
        source.cells[1:1] = [
            new_markdown_cell("\n\n".join(["Pictures.", *links, "![c][c] and [data](d.csv)"])),
            new_markdown_cell(
                "![e](attachment:e.png)", attachments={"e.png": {"image/png": "RQ=="}}
            ),
            new_raw_cell("raw *text*"),
        ]
    for name in ("my coins.png", "b(1).svg", "c.jpg", "d.csv"):
        (root / "source" / "02_cuts" / name).write_text(name)
    graphcuts("colab", root)
    notebook = nbformat.read(root / "colab" / "02_cuts.ipynb", 4)
    nbformat.validate(notebook)
    text = holding(notebook, "Pictures.").source
    for name in (b"my coins.png", b"b(1).svg", b"c.jpg"):
        assert f";base64,{base64.b64encode(name).decode()}" in text
    assert "[data](d.csv)" in text and holding(notebook, "![e](data:image/png;base64,RQ==)")
    assert holding(notebook, "raw *text*").cell_type == "markdown"
    released = nbformat.read(root / "release" / "02_cuts" / "02_cuts.ipynb", 4)
    seen = read_cells(as_bytes(as_colab_saves(notebook)))
    assert [cell.source for cell in seen] == [cell.source for cell in released.cells]


@pytest.mark.parametrize(
    ("read", "given", "address"),
    [
        (zip_address, "https://a.example", "https://a.example/students.zip"),
        (zip_address, "https://a.example/get?id=1&b=2#top", "https://a.example/get?id=1&b=2"),
        (
            zip_address,
            ' https://a.example/é "b"%20/',
            "https://a.example/%C3%A9%20%22b%22%20/students.zip",
        ),
        (zip_address, "http://[::1]:8000/a.zip", "http://[::1]:8000/a.zip"),
        (zip_on_site, "https://a.example/b", "https://a.example/b/downloads/students.zip"),
        (zip_on_site, "https://a.example/index.html", "https://a.example/downloads/students.zip"),
    ],
)
def test_addresses(read, given, address):
    assert read(given) == address


@pytest.mark.parametrize(
    "given",
    [
        "",
        "graphcuts",
        "file:///students.zip",
        "http://a.example/a.zip",
        "http://localhost.a.example/a.zip",
        "https://me:secret@a.example/",
        "https://a.example:port/",
        "https://a.example/\nprint(1)",
    ],
)
def test_a_bad_address_is_refused(given):
    for read in (zip_address, zip_on_site):
        with pytest.raises(UserError, match="https://|password"):
            read(given)
