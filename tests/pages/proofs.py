"""Model-written proofs that are awkward to render, and text that tries to leave its cell."""

import base64

import numpy as np

from graphcuts.viz.images import to_png

SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40" onload="top.ran = 1">
<script>top.ran = 1</script><image href="http://outside.invalid/a" width="5" height="5"/>
<circle cx="20" cy="20" r="15" fill="teal"/><path d="M35 20H85" stroke="black"/></svg>"""
PICTURES = {
    "cut.png": ("image/png", base64.b64encode(to_png(np.eye(7))).decode()),
    "graph.svg": ("image/svg+xml", base64.b64encode(SVG).decode()),
}
ADDRESSES = [(name, f"data:{kind};base64,{data}") for name, (kind, data) in PICTURES.items()]

# In this order: a later one uses the macros of an earlier one.
AWKWARD = {
    "a minus line": r"""The net flow is
$$
|f| = \sum_{e \in out(S)} f(e)
- \sum_{e \in in(S)} f(e)
$$
so it is at most $c(S, \overline{S})$.""",
    "an equals line": "We get\n$$\n|f|\n=\nc(S,T)\n$$\nand *then* $f$ is maximal.",
    "brackets": r"Both \\( a_1 * b_1 * c_1 \\) and \\[ \frac{a}{b} \le \sqrt{c} \\] hold.",
    "definitions": r"""$\newcommand{\cap}{\mathrm{cap}} \def\R{\mathbb{R}}
\newcommand{\val}[1][f]{\lvert #1 \rvert} \DeclareMathOperator*{\argmin}{arg\,min}$
So $\val \le \cap(S)$.""",
    "macros from above": r"Take $\argmin_{x \in \R} \val[g]$.",
    "eqnarray": r"""Then
\begin{eqnarray}
|f| &=& f(S,T) - f(T,S) \\
    &\le& c(S,T)
\end{eqnarray}
as required.""",
    "align": r"""\begin{align*}
|f| &= \sum_{\substack{u \in S \\ v \in T}} f(u,v) && \text{if $s \in S$} \\[4pt]
    &\stackrel{(1)}{\le} \underbrace{c(S,T)}_{\mbox{the cut}} \tag{2} \label{weak}
\end{align*}
By \eqref{weak}, we are done. $\blacksquare$""",
    "strokes and boxes": r"$$\cancel{f(u,v)} + \cancelto{0}{x} = \boxed{\color{red}{|f| = C}}$$",
    "tables of formulas": r"""$$\begin{array}{c|cc} & 0 & 1 \\ \hline 0 & A & B \end{array} \quad
c = \begin{cases} 1 & x < y \\ 0 & x > y \end{cases}$$""",
    "two lines": r"$$a = b \\ b = c$$",
    "html": "f<sub>out</sub> = f<sub>in</sub><br>x<sup>2</sup> <b>so</b> "
    '<span style="color: red">$x<y$ and $y>z$</span>\n\n<center>$a_1 = b_1$</center>',
    "pictures": '<img src="attachment:cut.png" width=100> ![again](attachment:cut.png)',
    "lists": "1. First $a_i$:\n   $$a_i\n   + b_i$$\n2. Then ~~not~~ **$b_*$ and $c_*$**\n\n"
    "> So $$x$$ holds.",
    "a table": "| cut | value |\n|---|---|\n| $|S|$ | $\\{s\\}$ |",
    "code": "`$a` and `$b` are names, and $c$ is not.\n\n```\n$$x$$\n```\n\n    $y_1$",
    "dollars": "It costs $5.\n\nBut $a$$b$ are two, and $ x $ is one.",
    "an unknown macro": r"So $a \lee b$.",
    "a long line": "We have $" + " + ".join(f"f(s, v_{i})" for i in range(9)) + " = |f|$.",
}

SCRIPT = '<script>top.ran = 1</script><img src="x" onerror="top.ran = 1">'
OUTSIDE = "http://outside.invalid/a"
COVER = "position:fixed;top:0;left:0;width:100vw;height:100vh"
HOSTILE = [
    SCRIPT,
    "[link](javascript:top.ran=1) <a href='javascript:top.ran=1'>a</a> <a href='/api'>b</a>",
    "</div></div></div></blockquote></details><h1>out</h1><table><tr><td><div><!--",
    f"<style>body {{display: none}}</style><link rel=stylesheet href={OUTSIDE}>",
    f"<div id=notebook class='modal score' style='{COVER};background:url({OUTSIDE})'>x</div>",
    f"<p style='color:$;{COVER};background:url({OUTSIDE});$'>x</p>",
    f"![a]({OUTSIDE}) <img srcset={OUTSIDE}> <video poster={OUTSIDE}> <iframe src={OUTSIDE}>",
    f"<svg onload='top.ran=1'><image href={OUTSIDE} /></svg> <form><input autofocus></form>",
    f"<meta http-equiv=refresh content='0;{OUTSIDE}'><base href={OUTSIDE}>",
    """<b title='$"><img src=x onerror=top.ran=1>$'>x</b> <b title="<img src=">y</b>""",
    rf"$\text{{{SCRIPT}}}$ $\frac{{{SCRIPT}$ $\href{{javascript:top.ran=1}}{{x}}$",
    rf"$\style{{{COVER};background:url({OUTSIDE})}}{{x}}$",
    r"$\cssId{notebook}{\class{modal}{x}}$",
    rf"$\color{{url({OUTSIDE})}}{{x}}$ $\bbox[background:url({OUTSIDE})]{{x}}$",
    rf"$\mmlToken{{mi}}[href='{OUTSIDE}', style='{COVER}']{{x}}$",
    "![graph](attachment:graph.svg)",
]
