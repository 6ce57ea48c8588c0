"""Each row beside its peer, in one run: python -m benchmarks [PART ...]"""

import importlib
import sys

PARTS = (
    "slider",
    "controls",
    "cuts",
    "bounds",
    "scaling",
    "moves",
    "startup",
    "grading",
    "containers",
    "install",
)


def main(parts: list[str]) -> None:
    if set(parts) - set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    print("| Work | Peer | Ours | Peer's | Ours / peer's | Remark |")
    print("|---|---|--:|--:|--:|---|")
    for part in parts or PARTS:
        for row in importlib.import_module(f"benchmarks.{part}").rows():
            figures = [f"{float(f'{x:.3g}'):g} {row.unit}" for x in (row.ours, row.theirs)]
            cells = [row.work, row.peer, *figures, f"{row.ours / row.theirs:.2f}", row.remark]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
