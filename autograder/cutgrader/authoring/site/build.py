"""Writes the sources of all the pages, and has Sphinx turn them into the site."""

import inspect
import io
import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

import graphcuts as gc
from graphcuts import viz

from ...files import write
from ...paths import DOCS
from .. import handout, quizzes
from ..build import to_bytes
from ..colab.notebooks import colab_notebook
from .contents import Contents, SiteLesson
from .figures import first_figure, with_figure_files
from .filling import TEMPLATES, fill
from .front_page import beta_slider
from .lesson_pages import lesson_page, literal, title_of
from .prose import FileSource, Prose, from_folder
from .running import Job, Outputs, run_all
from .slides import write_deck
from .solutions import solutions_page

STUDENTS_PAGE = "../autograder/cutgrader/authoring/templates/students.md"  # as docs/ links to it
SETTINGS = {
    "project": "Graph cuts for image analysis",
    "extensions": [
        "myst_parser",
        "sphinx.ext.autodoc",
        "sphinx.ext.napoleon",
        "sphinx.ext.githubpages",
        f"{__package__}.docstrings",
    ],
    "html_theme": "furo",
    "html_title": "Graph cuts for image analysis",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_static_path": ["_static"],
    "html_css_files": ["site.css", "practice.css"],
    "html_js_files": ["widget.js"],
    "templates_path": ["_templates"],
    "default_role": "code",
    "autodoc_member_order": "bysource",
    "autodoc_typehints": "none",
    "napoleon_use_ivar": True,
    "myst_heading_anchors": 4,
    "suppress_warnings": ["myst.header", "misc.highlighting_failure"],
}


def build_site(
    contents: Contents, solved: Collection[str], work: Path, zip_address: str = ""
) -> tuple[Path, list[str]]:
    """Build in the empty folder `work`. Returns the site's folder, and notes for the instructor.

    Given the address that its students' zip will have, the site also has notebooks for Colab.
    """
    source, site, notes = work / "source", work / "site", []
    lessons, decks = contents.lessons, contents.decks
    names, rendered = [lesson.name for lesson in lessons], []

    def prose(page: str, files: FileSource) -> Prose:
        rendered.append(Prose(site, page, files, names))
        return rendered[-1]

    for lesson in (lesson for lesson in lessons if lesson.name in solved):
        path = f"solutions/{lesson.name}"
        page, left_out = solutions_page(lesson, prose(path, from_folder(lesson.folder)))
        write(source / f"{path}.md", page)
        notes += left_out

    outputs = run_all([*map(Job, lessons), *map(Job.for_deck, decks.values())])
    for (name, deck), shown in zip(decks.items(), outputs[len(lessons) :]):
        write_deck(deck, shown, prose(f"slides/{name}", from_folder(deck.folder)))

    practice, cards = quizzes.practice(names), []
    has = {"slides": set(decks), "practice": set(practice), "solutions": set(solved)}
    for lesson, shown in zip(lessons, outputs):
        card = _card(lesson, shown, site) | {part: lesson.name in has[part] for part in has}
        path, links = f"lessons/{lesson.name}", fill("links.html", lesson=card, colab=zip_address)
        write(
            source / f"{path}.md", lesson_page(lesson, shown, prose(path, lesson.files.get), links)
        )
        cards.append(card)

    pages = {
        "index.md": fill("index.md", lessons=cards, slider=beta_slider()),
        "slides/index.md": fill("slides.md", lessons=[card for card in cards if card["slides"]]),
        "practice.md": fill("practice.md", lessons=cards, questions=practice),
        "reference.rst": fill("reference.rst", modules=_library_modules()),
    }
    _write_files(source, {name: text.encode() for name, text in pages.items()})
    _write_files(source / "manual", _manual())
    _write_downloads(site, lessons, zip_address)
    notes += [note for page in rendered for note in page.notes()]
    notes += _run_sphinx(source, site, work / "doctrees")
    return site, notes


def _write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write(folder / name, data)


def _card(lesson: SiteLesson, outputs: Sequence[Outputs], site: Path) -> dict:
    """What a list of lessons shows of this one."""
    figure = with_figure_files(first_figure(x for cell in outputs for x in cell), site, root="")
    picture = re.search(r'src="(figures/\w+\.png)"', figure)
    title = title_of(lesson)
    return {
        "name": lesson.name,
        "title": title,
        "heading": literal(title),
        "picture": picture and picture[1],
        "has_files": bool(lesson.files),
    }


def _write_downloads(site: Path, lessons: Sequence[SiteLesson], zip_address: str) -> None:
    released = [lesson.released for lesson in lessons]
    beside = {name: data for lesson in lessons for name, data in lesson.files.items()}
    files = {f"{lesson.name}.ipynb": to_bytes(lesson.notebook) for lesson in released}
    files["students.zip"] = handout.students_zip(released, lessons[0].checks, beside)
    if zip_address:
        files |= {
            f"colab/{x.name}.ipynb": colab_notebook(x.released, zip_address, x.files)
            for x in lessons
        }
    _write_files(site / "downloads", files)


def _manual() -> dict[str, bytes]:
    """The students' page is kept with the zip's other files. On the site it joins the manual."""
    files = {path.name: path.read_bytes() for path in DOCS.glob("*.*")}
    files = {k: v.replace(STUDENTS_PAGE.encode(), b"students.md") for k, v in files.items()}
    return files | {"students.md": (handout.TEMPLATES / "students.md").read_bytes()}


def _library_modules() -> list[tuple[str, list[str]]]:
    """For each module, its name and the public names that come from it."""
    modules: dict = {}
    for package in (gc, viz):
        for name in sorted(set(package.__all__) - {"datasets", "Flow", "Network"}):
            module = inspect.getmodule(getattr(package, name))
            modules.setdefault(module, []).append(f"{package.__name__}.{name}")
    return sorted((module.__name__, names) for module, names in modules.items())


def _run_sphinx(source: Path, site: Path, doctrees: Path) -> list[str]:
    """Returns its warnings."""
    for name in (
        "_static/site.css",
        "_static/widget.js",
        "_templates/base.html",
        "_templates/policy.html",
    ):
        write(source / name, (TEMPLATES / Path(name).name).read_bytes())
    shutil.copyfile(quizzes.PRACTICE_STYLE, source / "_static" / "practice.css")
    warnings = io.StringIO()
    nocolor()
    with patch_docutils(source), docutils_namespace():
        Sphinx(source, None, site, doctrees, "html", dict(SETTINGS), None, warnings).build()
    return warnings.getvalue().replace(f"{source.resolve()}", "").splitlines()
