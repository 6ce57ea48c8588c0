"""Anyone's Markdown as HTML that is safe to show, with formulas that need no script or network."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATH_TAGS = set(
    "math mrow mi mn mo ms mtext mspace mfrac msqrt mroot msub msup msubsup munder mover "
    "munderover mtable mtr mtd mstyle mpadded mphantom menclose".split()
)
MATH_ATTRIBUTES = set(
    "display displaystyle mathvariant stretchy fence form accent linethickness columnalign "
    "minsize maxsize width lspace rspace scriptlevel".split()
)
LONGEST_FORMULA = 5000


def _formula(latex: str, options: Mapping[str, Any]) -> str:
    display = "block" if options.get("display_mode", True) else "inline"
    try:
        if len(latex) <= LONGEST_FORMULA:
            return str(convert(re.sub(r"\{aligned\}", "{align*}", latex), display=display))
    except Exception:  # latex2mathml has an exception of its own for each kind of bad LaTeX
        pass
    return f"<code>{escape(latex)}</code>"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
    return parser.use(amsmath_plugin, renderer=lambda latex: _formula(latex, {}))


def _only_own_pictures(tag: str, attribute: str, value: str) -> str | None:
    """A picture from elsewhere would tell its owner when the page was opened."""
    return value if attribute != "src" or re.fullmatch("attachment:[0-9a-f]+", value) else None


@lru_cache(maxsize=256)
def _render(text: str) -> str:
    return nh3.clean(
        _parser().render(text),
        tags=nh3.ALLOWED_TAGS | MATH_TAGS,
        attributes={
            "a": {"href"},
            "img": {"src", "alt"},
            **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
        },
        attribute_filter=_only_own_pictures,
        url_schemes={"http", "https", "attachment"},
    )


def to_html(text: str, pictures: Iterable[tuple[str, str]] = ()) -> str:
    html = _render(text)
    for name, address in pictures:
        html = html.replace(
            f'src="attachment:{name}"', f'src="{address}" style="max-width:100%"', 1
        )
    return html


def sealed(html: str) -> str:
    """HTML as the source of a markdown cell, on one line so that no renderer reads it again."""
    inert = (
        html.replace("\r", "").replace("\n", "&#10;").replace("$", "&#36;").replace("\\", "&#92;")
    )
    return f'<div class="tex2jax_ignore">{inert}</div>'


@cache
def _templates() -> Environment:
    loader = PackageLoader(str(__package__))
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    templates.filters["number"] = lambda value: f"{round(value, 2):g}"
    return templates


def page(template: str, **values: Any) -> bytes:
    return _templates().get_template(template).render(values).encode(errors="replace")
