"""One HTML file that needs no other: styles and pictures are inside it, and it has no script."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from linsep.common.wording import first_sentence, one_line
from linsep.report.blocks import Best, Block, Row, Table
from linsep.report.figures import interval_plot


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("linsep.report", "render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["line"] = one_line
    environment.filters["base64"] = lambda content: b64encode(content).decode()
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["first_sentence"] = first_sentence
    environment.filters["table"] = table
    environment.filters["svg"] = interval_plot.svg
    return environment.get_template("page.html.jinja")


def page(title: str, blocks: Sequence[Block]) -> str:
    return _template().render(title=title, blocks=blocks, plot_width=interval_plot.WIDTH)


def table(block: Table) -> str:
    classes = [
        ' class="n"' if numeric else ' class="key"' if column < block.key_columns else ""
        for column, numeric in enumerate(block.numeric_columns())
    ]

    def part(name: str, tag: str, rows: Sequence[Row]) -> str:
        lines = (
            "".join(
                f"<{tag}{c}>{_cell(text)}</{tag}>" for c, text in zip(classes, row, strict=True)
            )
            for row in rows
        )
        return f"<{name}>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + f"</{name}>"

    parts = part("thead", "th", [block.header]) + part("tbody", "td", block.rows)
    if block.footer:
        parts += part("tfoot", "td", block.footer)
    return f'<div class="scroll"><table>{parts}</table></div>'


def _cell(text: str) -> str:
    shown = escape(one_line(text))
    return f"<b>{shown}</b>" if isinstance(text, Best) else shown
