"""`graphcuts site`: a static website of the course, or of one class."""

import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from ..authoring.colab.addresses import zip_on_site
from ..authoring.site.contents import one_class, whole_course
from ..authoring.site.output import replace_site, require_free
from ..errors import UserError
from .opening import open_class

NEEDED = ("sphinx", "myst_parser", "furo", "sphinx_revealjs")


def site(output: Path, root: Path | None, solved: Sequence[str], address: str | None = None) -> str:
    """The output folder changes only after the whole site has been built."""
    if not all(map(find_spec, NEEDED)):
        raise UserError(
            "This command needs more packages. In the course's folder, start it as "
            '`python start.py site`, or run: pip install ".[site]"'
        )
    from ..authoring.site.build import build_site

    zip_address = "" if address is None else zip_on_site(address)
    require_free(output)
    if root:
        with open_class(root) as course:
            contents = one_class(course)
    else:
        contents = whole_course()
    names = [lesson.name for lesson in contents.lessons]
    if not names:
        raise UserError("This class has no lessons. Add some with `graphcuts init`.")
    if unknown := set(solved) - set(names):
        raise UserError(f"There is no lesson {min(unknown)}. The lessons: {', '.join(names)}.")
    with tempfile.TemporaryDirectory() as work:
        built, notes = build_site(contents, solved, Path(work), zip_address)
        replace_site(output, built)
    if zip_address:
        notes.append(f"The notebooks for Colab download {zip_address}. It must need no login.")
    published = ", ".join(sorted(set(solved)))
    held = f"It has the solutions to {published}." if solved else "It has no solutions."
    return "\n".join([*notes, f"Open {output / 'index.html'}. {held}"])
