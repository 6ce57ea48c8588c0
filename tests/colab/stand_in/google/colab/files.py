import os
from itertools import count
from pathlib import Path


def upload():
    """The student chooses the file that $COLAB_UPLOAD names, or presses Cancel."""
    if not (chosen := os.environ.get("COLAB_UPLOAD")):
        return {}
    path = Path(chosen)
    names = (f"{path.stem} ({n}){path.suffix}" if n else path.name for n in count())
    name = next(name for name in names if not Path(name).exists())
    Path(name).write_bytes(path.read_bytes())
    return {name: path.read_bytes()}
