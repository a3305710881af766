"""The result of a run, in short, as a fragment of HTML for a notebook."""

from html import escape

from linsep.analysis.results import Results
from linsep.report import summary
from linsep.report.render import html
from linsep.report.tables.headline import headline_tables
from linsep.store.run import StoredRun


def html_summary(run: StoredRun) -> str:
    results = Results(run)
    parts = [_paragraph(table.caption) + html.table(table) for table in headline_tables(results)]
    parts += map(_paragraph, summary.cautions(results) + summary.failures(results))
    # These classes keep Jupyter from reading a pair of dollars in names as a formula.
    return '<div class="tex2jax_ignore mathjax_ignore">' + "\n".join(parts) + "</div>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"
