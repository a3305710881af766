"""One HTML file that needs no other: styles and pictures are inside it, and it has no script."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from linsep.report.blocks import Best, Block
from linsep.wording import SELECTION_TITLES, one_line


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
    environment.tests["best"] = lambda cell: isinstance(cell, Best)
    return environment.get_template("page.html.jinja")


def page(title: str, blocks: Sequence[Block]) -> str:
    return _template().render(title=title, blocks=blocks, selections=SELECTION_TITLES)
