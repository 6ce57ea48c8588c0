r"""Finds the formulas in Markdown, by JupyterLab's rules.

A formula is `$...$`, `$$...$$`, `\\(...\\)`, `\\[...\\]`, an environment or a reference. It never
starts in code, and never runs past an empty line. A delimiter inside braces does not end it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

CLOSERS = {"$": "$", "$$": "$$", r"\\(": r"\\)", r"\\[": r"\\]"}
MOST_UNCLOSED = 10  # kinds of opener in one paragraph. Each costs a search to its end.
TOKEN = re.compile(
    r"""
      ^(?P<fence>`{3,}+|~{3,}+) [^`\n]*\n (?s:.*?) (?:^(?P=fence)[`~]*[ ]*$|\Z)
    | (?<!`)(?P<ticks>`++) .*? (?<!`)(?P=ticks)(?!`)
    | (?P<gap>\n[^\S\n]*+(?=\n))
    | \\(?:begin|end)\{[a-zA-Z]*\*?\}
    | (?P<reference>\\(?:eq)?ref\{[^{}\n]*\})
    | \\\\[()\[\]]? | \\[{}$`] | \$\$? | [{}]
    """,
    re.VERBOSE | re.MULTILINE,
)


class Formula(NamedTuple):
    start: int
    end: int
    tex: str  # without its delimiters
    is_displayed: bool


def find_formulas(text: str) -> Iterator[Formula]:
    position = 0
    unclosed: set[str] = set()  # the openers that have no closer in the rest of this paragraph
    while token := TOKEN.search(text, position):
        opener, start, position = token[0], token.start(), token.end()
        is_environment = opener.startswith(r"\begin")
        if token["gap"]:
            unclosed.clear()
        elif len(unclosed) >= MOST_UNCLOSED:
            continue
        elif token["reference"]:
            yield Formula(start, position, opener, is_displayed=False)
        elif (is_environment or opener in CLOSERS) and opener not in unclosed:
            closer = opener.replace("begin", "end", 1) if is_environment else CLOSERS[opener]
            found = _find_closer(text, position, closer)
            if found is None:
                unclosed.add(opener)
                continue
            end = found + len(closer)
            tex = text[start:end] if is_environment else text[position:found]
            yield Formula(start, end, tex, is_displayed=opener not in ("$", r"\\("))
            position = end


def _find_closer(text: str, start: int, closer: str) -> int | None:
    """The first closer outside braces. If the braces never balance, the paragraph's last one."""
    depth, last = 0, None
    for token in TOKEN.finditer(text, start):
        if token["gap"]:
            break
        if token[0].startswith(closer):
            last = token.start()
            if depth == 0:
                break
        elif token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth = max(depth - 1, 0)
    return last
