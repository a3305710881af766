"""Booktabs tables to paste into a paper, and one document that shows them all."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from linsep.common.wording import one_line
from linsep.report.blocks import Best, Row, Table

DOCUMENT = "all_tables"
_LINES_ON_A_PAGE = 40
_WRAP_AT = 42  # characters
_WIDEST = 175  # characters across a table: any more would shrink it past reading

_SYMBOLS = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # after \\ or a rule, a bare [ or * would be read as its argument
    "*": "{*}",
    "–": "--",
    "—": "---",
    "…": r"\dots{}",
    "−": "$-$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "≈": r"$\approx$",
    "→": r"$\to$",
    "∞": r"$\infty$",
    "√": r"$\surd$",
    "‖": r"$\|$",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
}
_GREEK = {
    letter: f"$\\{case(unicodedata.name(letter).split()[-1].replace('LAMDA', 'LAMBDA'))}$"
    for letters, case in (("αβγδεζηθκλμνξπρστφχψω", str.lower), ("ΓΔΘΛΠΣΦΨΩ", str.title))
    for letter in letters
}
_CJK = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_PIECES = re.compile(
    f"(?P<cjk>[{_CJK}]+)"
    "|(?P<power>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    "|(?P<index>[₀-₉]+)"
    f"|(?P<unicode>[^\x00-\xff\u2070-\u2089{_CJK}{''.join(s for s in _SYMBOLS if s > '~')}]+)"
    "|(?P<ligature>[-,](?=[-,]))"
    "|."
)
_NEEDS_FONTS = (
    "% Non-Latin text: compile with xelatex, and define these two to pick its fonts.\n"
    "\\providecommand{\\unicodetext}[1]{#1}\\providecommand{\\cjktext}[1]{#1}\n"
)
_FONTS = {
    "unicodetext": ["DejaVu Serif", "Noto Serif", "Times New Roman"],
    "cjktext": ["Noto Serif CJK SC", "Droid Sans Fallback", "Songti SC", "SimSun"],
}


def _piece(match: re.Match[str]) -> str:
    text = match[0]
    match match.lastgroup:
        case "cjk":
            return f"\\cjktext{{{text}}}"
        case "power" | "index":
            digits = unicodedata.normalize("NFKC", text).replace("−", "-")
            return f"${'^' if match.lastgroup == 'power' else '_'}{{{digits}}}$"
        case "unicode":
            return _GREEK.get(text, f"\\unicodetext{{{text}}}")
        case "ligature":
            return f"{text}\\kern0pt"
    return _SYMBOLS.get(text, text)


@lru_cache(4096)
def escape(text: str) -> str:
    return _PIECES.sub(_piece, unicodedata.normalize("NFC", one_line(text)))


def _line(cells: Row) -> str:
    shown = [f"\\textbf{{{escape(c)}}}" if isinstance(c, Best) else escape(c) for c in cells]
    return " & ".join(shown) + r" \\"


def _columns(block: Table) -> str:
    wrapped = r">{\raggedright\arraybackslash}p{6.5cm}"
    return "".join(
        wrapped if any(len(row[column]) > _WRAP_AT for row in block.rows) else "lr"[numeric]
        for column, numeric in enumerate(block.numeric_columns())
    )


def _pages(rows: Sequence[Row]) -> Iterator[list[Row]]:
    page: list[Row] = []
    used = 0
    for row in rows:
        lines = max(1, ceil(max(map(len, row)) / _WRAP_AT))
        if page and used + lines > _LINES_ON_A_PAGE:
            yield page
            page, used = [], 0
        page.append(row)
        used += lines
    yield page


def _column_groups(block: Table) -> list[Table]:
    """The table in parts of about the same width, each with the columns that name the rows."""
    columns = zip(block.header, *block.rows, *block.footer, strict=True)
    widths = [min(_WRAP_AT, max(map(len, column))) + 3 for column in columns]
    keys, rest = range(block.key_columns), range(block.key_columns, len(widths))
    room = max(_WRAP_AT, _WIDEST - sum(widths[column] for column in keys))
    if (count := ceil(sum(widths[column] for column in rest) / room)) < 2:
        return [block]
    size = ceil(len(rest) / count)
    return [block.with_columns([*keys, *rest[at : at + size]]) for at in range(0, len(rest), size)]


def table(block: Table) -> str:
    """A float for each pageful of rows and columns, shrunk only if it is wider than the text."""
    pages = []
    for part in _column_groups(block):
        *earlier, last = _pages(part.rows)
        pages += [replace(part, rows=rows, footer=()) for rows in earlier]
        pages.append(replace(part, rows=last))
    lines = []
    for number, part in enumerate(pages, 1):
        caption = f"\\caption{{{escape(block.caption)}}}\\label{{tab:{block.name}}}"
        lines += [
            r"\begin{table}[htbp]",
            r"\centering\small",
            caption if number == 1 else f"Table~\\ref{{tab:{block.name}}}, continued.\\par",
            r"\smallskip",
            r"\begin{adjustbox}{max width=\linewidth, max totalheight=0.85\textheight}",
            f"\\begin{{tabular}}{{{_columns(part)}}}",
            r"\toprule",
            _line(part.header),
            r"\midrule",
            *map(_line, part.rows),
        ]
        if part.footer:
            lines += [r"\midrule", *map(_line, part.footer)]
        lines += [r"\bottomrule", r"\end{tabular}", r"\end{adjustbox}", r"\end{table}"]
        if number < len(pages) and len(block.rows) > _LINES_ON_A_PAGE / 4:
            lines.append(r"\clearpage")
    body = "\n".join(lines) + "\n"
    fonts = _NEEDS_FONTS if re.search(r"\\(unicode|cjk)text\{", body) else ""
    return f"% \\usepackage{{adjustbox,array,booktabs}} \\usepackage[T1]{{fontenc}}\n{fonts}{body}"


def _font_command(command: str, families: Sequence[str]) -> str:
    choice = ""
    for family in reversed(families):
        choice = f"\\IfFontExistsTF{{{family}}}{{\\fontspec{{{family}}}}}{{{choice}}}"
    return f"  \\DeclareRobustCommand{{\\{command}}}[1]{{{{{choice}#1}}}}"


def document(tables: Sequence[Table]) -> str:
    lines = [
        "% Compile in this folder: pdflatex, or xelatex if any name is not in Latin letters.",
        r"\documentclass{article}",
        r"\usepackage[a4paper,margin=2cm]{geometry}",
        r"\usepackage{adjustbox,array,booktabs,iftex}",
        r"\ifPDFTeX",
        r"  \usepackage[T1]{fontenc}\usepackage{lmodern}",
        r"\else",
        r"  \usepackage{fontspec}",
        *(_font_command(command, families) for command, families in _FONTS.items()),
        r"\fi",
        r"\begin{document}",
        *(f"\\input{{{block.name}.tex}}\\clearpage" for block in tables),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"
