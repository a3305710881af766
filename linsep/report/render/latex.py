"""Tables and figures as LaTeX floats that stay legible in one column and in two."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain
from math import ceil
from typing import NamedTuple, Self

from linsep.common.sources import digest
from linsep.common.wording import first_sentence, one_line
from linsep.report.blocks import RECONSTRUCTED, Best, Picture, Row, Table, with_reconstructions
from linsep.store.info import RunInfo

DOCUMENT = "all_tables"

# Widths are in points, of 8-point type. A journal's column is about 250 wide and its page 520, so
# the widest table is shrunk by about a tenth.
_COLUMN, _PAGE, _WIDEST, _GAP = 255, 520, 590, 8
_NARROWEST_WRAPPED, _WIDEST_WRAPPED, _NARROWEST_STACKED = 80, 220, 42
_LINES_ON_A_PAGE = 57
_COLUMN_INCHES = 4.0  # a wider figure spans both columns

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
    "∝": r"$\propto$",
    "ᵏ": "$^k$",
    "“": "{``}",
    "”": "{''}",
    "‘": "{`}",
    "’": "{'}",
}
_GREEK = {
    letter: f"$\\{case(unicodedata.name(letter).split()[-1].replace('LAMDA', 'LAMBDA'))}$"
    for letters, case in (("αβγδεζηθικλμνξπρστυφχψω", str.lower), ("ΓΔΘΛΞΠΣΦΨΩ", str.title))
    for letter in letters
}
_CJK = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_PIECES = re.compile(
    f"(?P<cjk>[{_CJK}]+)"
    "|(?P<power>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    "|(?P<index>[₀-₉]+)"
    f"|(?P<unicode>[^\x00-\u017f\u2070-\u2089{_CJK}{''.join(s for s in _SYMBOLS if s > '~')}]+)"
    r"|(?P<apostrophe>'(?=s\b)|(?<=s)'(?= ))"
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
        case "unicode" if {*text} <= _GREEK.keys():
            return "".join(map(_GREEK.__getitem__, text))
        case "unicode":
            return f"\\unicodetext{{{text}}}"
        case "apostrophe":
            return text
        case "ligature":
            return f"{text}\\kern0pt"
    return _SYMBOLS.get(text, text)


@lru_cache(4096)
def escape(text: str) -> str:
    return _PIECES.sub(_piece, unicodedata.normalize("NFC", one_line(text)))


def needs_xelatex(source: str) -> bool:
    """Whether it has letters beyond the Latin ones that pdflatex knows."""
    return bool(re.search("[^\x00-\u017f]", source))


def with_fonts(source: str) -> str:
    """A file to `\\input`, which defines the commands that its non-Latin text uses."""
    return (_NEEDS_FONTS if re.search(r"\\(unicode|cjk)text\{", source) else "") + source


class _ColumnSize(NamedTuple):
    width: float
    alignment: str  # l, r, or p for text that LaTeX wraps


def _width(text: str) -> float:
    narrow = " .,:;'()/|*-fijlrtI†‡§"
    each = (2.9 if c in narrow else 6.1 if c.isupper() or c > "~" else 4.3 for c in text)
    return sum(each) * (1.12 if isinstance(text, Best) else 1)


def _wrapped(text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in re.split("(?<= )|(?<=[a-z]/)(?=[a-z])", text):
        if lines and _width((lines[-1] + word).rstrip()) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]


def _column_sizes(block: Table) -> list[_ColumnSize]:
    """The body sets a column's width. Its heading, and the titles of the footer, are stacked."""
    most = min(max(1.4 * _PAGE / len(block.header), _NARROWEST_WRAPPED), _WIDEST_WRAPPED)
    if sum(max(map(_width, cells)) + _GAP for cells in zip(*block.rows, strict=True)) < _PAGE:
        most = _WIDEST_WRAPPED
    sizes = []
    for column, numeric in enumerate(block.numeric_columns()):
        rows = [*block.rows, *(block.footer if column else ())]
        titles = [row[column] for row in (block.header, *(() if column else block.footer))]
        body = max((_width(row[column]) for row in rows), default=0)
        least = max(
            _NARROWEST_STACKED, *(_width(title) / (2.5 if column else 1.7) for title in titles)
        )
        if not numeric and body > 1.3 * most:
            words = chain(*(text.split() for text in (*titles, *(row[column] for row in rows))))
            sizes.append(_ColumnSize(max(most, *(1.1 * _width(word) for word in words)), "p"))
        else:
            lines = chain(*(_wrapped(title, max(body, least)) for title in titles))
            sizes.append(_ColumnSize(max(body, *map(_width, lines)), "lr"[numeric]))
    return sizes


def _column_groups(sizes: Sequence[_ColumnSize], keys: int) -> Iterator[list[int]]:
    """Parts of about the same width, each with the first `keys` columns, which name the rows."""
    widths = [size.width + _GAP for size in sizes]
    room, total = max(_WIDEST - sum(widths[:keys]), _COLUMN), sum(widths[keys:])
    share = total / max(1, ceil(total / room))
    groups: dict[int, list[int]] = {0: []}
    for column in range(keys, len(widths)):
        middle = sum(widths[keys:column]) + widths[column] / 2
        groups.setdefault(int(middle / share), []).append(column)
    return ([*range(keys), *group] for group in groups.values() if group or len(groups) == 1)


def _pages(part: Table, sizes: Sequence[_ColumnSize]) -> Iterator[Table]:
    """Parts of about the same height. The last has the footer."""
    wrapping = [(at, size.width) for at, size in enumerate(sizes) if size.alignment == "p"]
    heights = [
        max((len(_wrapped(row[at], width)) for at, width in wrapping), default=1)
        for row in part.rows
    ]
    total = sum(heights) + len(part.footer)
    share, start, used = total / max(1, ceil(total / _LINES_ON_A_PAGE)), 0, 0
    for end, height in enumerate(heights):
        if used >= share:
            yield replace(part, rows=part.rows[start:end], footer=())
            start, used = end, 0
        used += height
    yield replace(part, rows=part.rows[start:])


@dataclass(frozen=True)
class Typesetter:
    """Writes one run's text and floats. Wherever a method is named, it gets its mark.

    `names` has every method's label, with the LaTeX that the config gives it, if any.
    """

    run: str = ""
    names: Mapping[str, str | None] = field(default_factory=dict)
    reconstructions: Sequence[str] = ()

    @classmethod
    def of(cls, info: RunInfo) -> Self:
        given = {entry.shown_name: entry.latex for entry in info.config.algorithms}
        names = {method.label: given.get(method.label) for method in info.algorithms}
        return cls(info.name, names, [m.label for m in info.algorithms if m.reconstruction])

    @cached_property
    def _labels(self) -> re.Pattern[str]:
        longest_first = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.compile(rf"(?<![\w-])({longest_first or '(?!)'})(?![\w-])")

    def _marked(self, text: str) -> str:
        def marked(name: re.Match[str]) -> str:
            lacks_mark = not text.startswith(RECONSTRUCTED, name.end())
            return name[0] + RECONSTRUCTED * (name[0] in self.reconstructions and lacks_mark)

        return type(text)(self._labels.sub(marked, text))

    def text(self, text: str) -> str:
        pieces = self._labels.split(self._marked(text))
        shown = "".join(
            (self.names[piece] if place % 2 else None) or escape(piece)
            for place, piece in enumerate(pieces)
        )
        return f"\\textbf{{{shown}}}" if isinstance(text, Best) else shown

    def label(self, block: Table | Picture) -> str:
        """It holds the run's name, so that one paper can take floats from several runs."""
        run = re.sub(r"[^A-Za-z0-9_.-]+", "-", self.run)
        if run != self.run:
            run = f"{run}-{digest(self.run)[:4]}".lstrip("-")
        return ":".join(
            filter(None, ["tab" if isinstance(block, Table) else "fig", run, block.name])
        )

    def figure(self, block: Picture) -> str:
        kind = "figure*" if block.inches[0] > _COLUMN_INCHES else "figure"
        size = r"max width=\linewidth, max totalheight=0.8\textheight"
        lines = [
            f"\\begin{{{kind}}}[!tp]",
            r"\centering",
            f"\\adjustimage{{{size}}}{{figures/{block.name}.pdf}}",
            f"\\caption{{{self.text(block.caption)}}}\\label{{{self.label(block)}}}",
            f"\\end{{{kind}}}",
        ]
        return "% \\usepackage{adjustbox}\n" + with_fonts("\n".join(lines) + "\n")

    def table(self, block: Table) -> str:
        """A float for each pageful. The caption's first sentence is its title, the rest a note."""
        if not block.reconstructions:
            texts = map(
                self._marked, chain([block.caption], block.header, *block.rows, *block.footer)
            )
            block = with_reconstructions(block, texts, self.reconstructions)
        title = first_sentence(block.caption)
        caption = f"\\caption{{{self.text(title)}}}\\label{{{self.label(block)}}}"
        note = self.text(block.caption.removeprefix(title).strip())
        all_sizes = _column_sizes(block)
        lines: list[str] = []
        for columns in _column_groups(all_sizes, block.key_columns):
            sizes = [all_sizes[column] for column in columns]
            for part in _pages(block.with_columns(columns), sizes):
                lines += self._float(part, sizes, caption, note)
                caption = r"\addtocounter{table}{-1}\caption[]{Continued.}"
                note = ""
        packages = "% \\usepackage{adjustbox,array,booktabs} \\usepackage[T1]{fontenc}\n"
        return packages + with_fonts("\n".join(lines) + "\n")

    def _float(
        self, part: Table, sizes: Sequence[_ColumnSize], caption: str, note: str
    ) -> Iterator[str]:
        width = sum(size.width + _GAP for size in sizes) - _GAP
        kind = "table*" if width > _COLUMN else "table"
        share = min(1, width / _PAGE + 0.1)
        note_width = f"{share:.2g}\\linewidth" if width > _COLUMN else r"\columnwidth"
        columns = "".join(
            f">{{\\raggedright\\arraybackslash}}p{{{size.width / 8:.1f}em}}"
            if size.alignment == "p"
            else size.alignment
            for size in sizes
        )

        def line(cells: Row, stacked: int = 0) -> str:
            first = map(self._stacked, cells[:stacked], sizes)
            return " & ".join([*first, *map(self.text, cells[stacked:])]) + r" \\"

        yield f"\\begin{{{kind}}}[!tp]"
        yield caption
        yield f"\\centering\\footnotesize\\setlength{{\\tabcolsep}}{{{_GAP // 2}pt}}\\smallskip"
        yield r"\begin{adjustbox}{max width=\linewidth, max totalheight=0.8\textheight}"
        yield f"\\begin{{tabular}}{{@{{}}{columns}@{{}}}}"
        yield from (r"\toprule", line(part.header, len(sizes)), r"\midrule", *map(line, part.rows))
        if part.footer:
            yield from (r"\midrule", *(line(row, 1) for row in part.footer))
        yield from (r"\bottomrule", r"\end{tabular}", r"\end{adjustbox}")
        if note:
            yield f"\\par\\smallskip\\parbox{{{note_width}}}{{\\raggedright {note}}}"
        yield f"\\end{{{kind}}}"

    def _stacked(self, text: str, size: _ColumnSize) -> str:
        lines = _wrapped(self._marked(text), size.width + _width(RECONSTRUCTED))
        has_own_latex = any(map(self.names.get, self._labels.findall(text)))
        if len(lines) == 1 or has_own_latex or isinstance(text, Best):
            return self.text(text)
        alignment, stack = size.alignment.replace("p", "l"), r"\\".join(map(escape, lines))
        return f"\\begin{{tabular}}[b]{{@{{}}{alignment}@{{}}}}{stack}\\end{{tabular}}"


def _font_command(command: str, families: Sequence[str]) -> str:
    choice = ""
    for family in reversed(families):
        choice = f"\\IfFontExistsTF{{{family}}}{{\\fontspec{{{family}}}}}{{{choice}}}"
    return f"  \\DeclareRobustCommand{{\\{command}}}[1]{{{{{choice}#1}}}}"


def preamble() -> list[str]:
    """What the floats need, in any document class and with either engine."""
    return [
        r"\usepackage{adjustbox,array,booktabs,iftex}",
        r"\ifPDFTeX",
        r"  \usepackage[T1]{fontenc}",
        r"  \ifnum\pdfstrcmp{\rmdefault}{cmr}=0 \usepackage{lmodern}\fi",
        r"\else",
        r"  \usepackage{fontspec}",
        *(_font_command(command, families) for command, families in _FONTS.items()),
        r"\fi",
        r"\extrafloats{400}",
    ]


def document(tables: Sequence[Table]) -> str:
    lines = [
        "% Compile in this folder: pdflatex, or xelatex if any name is not in Latin letters.",
        r"\documentclass{article}",
        r"\usepackage[a4paper,margin=2cm]{geometry}",
        *preamble(),
        r"\begin{document}",
        *(f"\\input{{{block.name}.tex}}\\clearpage" for block in tables),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"
