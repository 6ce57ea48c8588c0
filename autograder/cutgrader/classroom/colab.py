"""`graphcuts colab`: a class's lessons as notebooks for Google Colab."""

from pathlib import Path

from ..authoring.carry_over import carry_over
from ..authoring.class_handout import released_files
from ..authoring.colab.addresses import zip_address
from ..authoring.colab.notebooks import colab_notebook
from ..authoring.copies import Copy
from ..errors import UserError
from ..files import write
from .init import hand_out
from .opening import open_class


def colab(root: Path, address: str | None, output: Path | None) -> str:
    """Write the notebooks, and beside them the students' zip that they need."""
    address, output = "" if address is None else zip_address(address), output or root / "colab"
    with open_class(root) as course:
        if not course.lessons:
            raise UserError("This class has no lessons. Add some with `graphcuts init`.")
        messages = hand_out(course, [])
        files = {
            f"{name}.ipynb": colab_notebook(lesson, address, released_files(course.folder, name))
            for name, lesson in course.lessons.items()
        }
        package = (root / "students.zip").read_bytes()
        for path in filter(Path.exists, (output / name for name in files)):
            if b"install_course(" not in path.read_bytes():
                raise UserError(f"{path} is not a notebook for Colab. Choose another --output.")
            if carry_over(Copy(path, list(course.lessons.values()))).own:
                raise UserError(f"{path} has work in it. Move it, or choose another --output.")
    for name, data in (files | {"students.zip": package}).items():
        write(output / name, data)
    if address:
        step = f"Put {output / 'students.zip'} at {address}, where it must need no login."
    else:
        step = f"Hand out {output / 'students.zip'} too. The first cell asks students for it."
    return "\n".join([*messages, f"Hand out the notebooks in {output}.", step])
