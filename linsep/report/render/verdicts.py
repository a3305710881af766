"""The list of verdicts, in Markdown and in HTML: a sentence and a plot each, and folded detail."""

from collections.abc import Callable, Iterator
from html import escape as escape_html

from linsep.common.wording import SELECTION_TITLES, one_line
from linsep.report.figures.interval_plot import WIDTH, svg
from linsep.report.verdict_blocks import Verdict, Verdicts

_STYLE = f"""<style>
.claims {{ padding-left: 1.5rem; }}
.claims > li {{ margin: 1.2rem 0; }}
.claim {{ font-weight: 600; }}
.finding {{ display: grid; grid-template-columns: 8rem {WIDTH}px minmax(0, 1fr); gap: .3rem 1rem;
  margin: .45rem 0; font-size: .9rem; align-items: start; }}
.verdict {{ border-radius: .3rem; padding: .1rem 0; text-align: center; font-weight: 600;
  font-size: .8rem; }}
.reproduced {{ background: #d9ecf8; color: #004a75; }}
.not-reproduced {{ background: #fbe1cf; color: #863500; }}
.inconclusive {{ outline: 1px dashed #8a93a1; color: #434b57; font-weight: 400; }}
.finding details[open], .finding summary, .finding ul {{ margin: .1rem 0; font-size: .85rem; }}
.note {{ color: #566070; font-size: .85rem; }}
@media (max-width: 48rem) {{
  .finding {{ grid-template-columns: 6.6rem minmax(0, 1fr); }}
  .finding > :last-child {{ grid-column: 1 / -1; }}
}}
</style>"""


def scope(verdict: Verdict) -> str:
    """What follows the verdict's word: ", for these data, nested"."""
    about = f"for {verdict.about.replace('_', ' ')}" if verdict.about else ""
    selection = SELECTION_TITLES.get(verdict.selection, verdict.selection)
    return ", ".join(filter(None, [about, selection]))


def _plot_file(number: int, position: int) -> str:
    return f"figures/claim_{number}{'abcdefgh'[position] if position else ''}.svg"


def plot_files(block: Verdicts) -> dict[str, str]:
    """The pictures that the Markdown links to, by their path."""
    return {
        _plot_file(number, position): svg(verdict.plot) + "\n"
        for number, group in enumerate(block.by_claim(), 1)
        for position, verdict in enumerate(group)
        if verdict.plot
    }


def _html_text(text: str) -> str:
    return escape_html(one_line(text), quote=False)


def _folded(verdict: Verdict) -> str:
    items = "".join(f"<li>{_html_text(line)}</li>" for line in verdict.details)
    return f"<details><summary>Detail</summary><ul>{items}</ul></details>" if items else ""


def as_markdown(block: Verdicts, escape: Callable[[str], str]) -> str:
    def paragraphs(number: int, group: list[Verdict]) -> Iterator[str]:
        yield f"**{escape(group[0].claim)}**"
        for position, verdict in enumerate(group):
            lines = [f"![interval]({_plot_file(number, position)})"] if verdict.plot else []
            under = f", {escape(scope(verdict))}" if scope(verdict) else ""
            lines.append(f"**{verdict.verdict}**{under}: {escape(verdict.evidence)}")
            lines += [f"*{escape(text)}*" for text in verdict.remarks]
            yield "<br>".join(lines)
            if verdict.details:
                yield _folded(verdict)

    return "\n\n".join(
        f"{number}. " + f"\n\n{' ' * len(f'{number}. ')}".join(paragraphs(number, group))
        for number, group in enumerate(block.by_claim(), 1)
    )


def as_html(block: Verdicts) -> str:
    def finding(verdict: Verdict) -> str:
        under = f"<i>{_html_text(scope(verdict).capitalize())}:</i> " if scope(verdict) else ""
        notes = "".join(f'<div class="note">{_html_text(text)}</div>' for text in verdict.remarks)
        kind = escape_html(verdict.verdict.replace(" ", "-"))
        return (
            f'<div class="finding"><span class="verdict {kind}">{_html_text(verdict.verdict)}'
            f"</span><span>{svg(verdict.plot) if verdict.plot else ''}</span>\n"
            f"<div>{under}{_html_text(verdict.evidence)}{notes}{_folded(verdict)}</div></div>\n"
        )

    items = (
        f'<li><div class="claim">{_html_text(group[0].claim)}</div>\n'
        f"{''.join(map(finding, group))}</li>\n"
        for group in block.by_claim()
    )
    return f'{_STYLE}\n<ol class="claims">\n{"".join(items)}</ol>'
