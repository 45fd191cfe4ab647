"""The few pieces of HTML that results are drawn with in a notebook. Every text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

# JupyterLab would typeset whatever stands between two dollar signs.
_PLAIN = "tex2jax_ignore mathjax_ignore"


def page(*parts: str) -> str:
    return f'<div class="{_PLAIN}">{"".join(parts)}</div>'


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def preformatted(text: str) -> str:
    return f'<pre style="white-space:pre-wrap">{escape(text)}</pre>'


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"


def gallery(figures: Iterable[tuple[str, str]]) -> str:
    """Drawings in SVG side by side, each above its caption."""
    # A long caption wraps at the width of its drawing.
    box = '<div style="text-align:center">{}<div style="width:0;min-width:100%">{}</div></div>'
    boxes = (box.format(svg, escape(caption)) for svg, caption in figures)
    return f'<div style="display:flex;flex-wrap:wrap;gap:16px">{"".join(boxes)}</div>'
