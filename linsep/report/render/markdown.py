"""GitHub-flavoured Markdown.

Folded tables and figures are only named, so the page needs no file but the figures that it shows.
"""

import re
from collections.abc import Sequence

from linsep.common.wording import first_sentence, one_line
from linsep.report.blocks import (
    Best,
    Block,
    Bullets,
    Heading,
    Picture,
    Row,
    Table,
    Text,
)
from linsep.report.render import verdicts
from linsep.report.verdict_blocks import Verdicts

# An underscore inside a word and a spaced "<" are harmless, and read better unescaped.
_MARKUP = re.compile(r"[\\`*\[\]|&$~#]|<(?! )|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^\d+(?=[.)] )|^(?=[-+>=])")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text).strip())


def _paragraph(text: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", escape(text))


def _line(cells: Row, bold: bool = False) -> str:
    shown = [
        f"**{escape(cell)}**" if isinstance(cell, Best) or (bold and not column) else escape(cell)
        for column, cell in enumerate(cells)
    ]
    return f"| {' | '.join(shown)} |"


def table(block: Table) -> str:
    rule = "|" + "".join("--:|" if numeric else "---|" for numeric in block.numeric_columns())
    lines = [_paragraph(block.caption), "", _line(block.header), rule]
    lines += [_line(row) for row in block.rows] + [_line(row, bold=True) for row in block.footer]
    return "\n".join(lines) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escape(text)}"
        case Text(text):
            return _paragraph(text)
        case Bullets(items):
            return "\n".join(f"- {_paragraph(item)}" for item in items)
        case Verdicts():
            return verdicts.as_markdown(block, escape)
        case Table(name=name, caption=caption, folded=True):
            return f"`tables/{name}`: {escape(first_sentence(caption))}"
        case Table():
            return table(block).rstrip()
        case Picture(name=name, caption=caption, folded=True):
            return f"`figures/{name}`: {escape(first_sentence(caption))}"
        case Picture(name=name, caption=caption):
            return f"![{escape(name)}](figures/{name}.png)\n\n{_paragraph(caption)}"
    return ""


def page(title: str, blocks: Sequence[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, [Heading(title, 1), *blocks]))) + "\n"
