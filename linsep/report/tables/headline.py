"""The tables that sum up a run, in a terminal or a notebook."""

from linsep.analysis.results import Results
from linsep.report.blocks import Table
from linsep.report.tables.by_noise import means_by_noise
from linsep.report.tables.by_set import table_by_set
from linsep.report.view import RunView


def headline_tables(results: Results) -> list[Table]:
    """The first metric: by data set, or for a sweep by noise setting under each selection."""
    view = RunView(results)
    if view.shows_each_setting:
        return [table_by_set(view, ranking) for ranking in view.by_noise().rankings]
    return [means_by_noise(view, view.by_noise(selection=each)) for each in results.selections]
