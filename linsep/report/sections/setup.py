"""What was run, on what, and with which software."""

from collections.abc import Iterable, Iterator, Sequence
from math import isnan

from linsep.analysis.results import NoiseSetting, Results
from linsep.common.metrics import METRICS
from linsep.common.wording import MISSING, capital, counted, fixed, listed, percent
from linsep.report.blocks import RECONSTRUCTED
from linsep.report.grid_values import parameter_title, range_text
from linsep.report.page import Page
from linsep.report.view import RunView
from linsep.store.info import DatasetInfo, RunInfo

_SCALING = {
    "standard": "Columns are standardised, using the training rows alone.",
    "minmax": "Columns are scaled to their range, using the training rows alone.",
    "none": "Columns are not scaled.",
}
_COUNTS = ("rows", "features", "classes", "missing")
_SCHEMES = {
    "folds": "{} stratified folds",
    "groups": "{} folds that keep each group together",
    "given": "the {} folds that came with the data",
    "holdout": "fixed test rows",
    "training": "scored on training rows",
    "batches": "learnt batch by batch",
}


def add(page: Page, view: RunView) -> None:
    results = view.results
    page.heading("Protocol")
    page.bullets(_protocol(results))
    _add_methods(page, view)
    _add_data(page, results)
    page.heading("Provenance")
    page.bullets(_provenance(results.run.info))


def _validation(dataset: DatasetInfo) -> str:
    text = _SCHEMES[dataset.scheme].format(dataset.folds)
    if dataset.scheme == "folds" and dataset.folds == sum(dataset.class_counts):
        text = "leave one row out"
    if dataset.pooled:
        text += ", with all folds' predictions scored together"
    if dataset.repeats > 1:
        text += f", {dataset.repeats} repeats"
    if dataset.train_rows:
        text += f", training on a stratified sample of {dataset.train_rows:,} rows"
    return text


def _protocol(results: Results) -> Iterator[str]:
    config = results.run.info.config
    schemes: dict[str, list[str]] = {}
    for name, dataset in results.datasets.items():
        schemes.setdefault(_validation(dataset), []).append(name)
    for scheme, names in schemes.items():
        of_sets = f" of {listed(names)}" if len(schemes) > 1 else ""
        yield f"Validation{of_sets}: {scheme}."
    if results.shared_repeats is not None:
        yield (
            "Repeats were added while claims were undecided. Tables use the "
            f"{counted(results.shared_repeats, 'repeat')} that every method has on every set."
        )
    yield f"All methods see the same splits and noise, from seed {config.seed}."
    yield f"{_SCALING[config.scale]} Missing values are filled in from the training rows."
    if any(setting.share for setting in results.settings):
        where = "" if any(s.on_test for s in results.settings) else " Test rows stay clean."
        yield _noise(results.settings) + where
    metric = METRICS[results.metrics[0]].title
    if results.is_tuned and "nested" in results.selections:
        yield f"Nested selection picks parameters by {metric} on inner folds of the training rows."
    if results.is_tuned and "best_on_test" in results.selections:
        yield (
            f"Best on test picks the parameters with the best mean {metric} on the test folds. "
            "That overrates every method, and is shown because many papers report it."
        )


def _noise(settings: Sequence[NoiseSetting]) -> str:
    if len(settings) == 1:
        return f"Training rows get {settings[0].title}."
    families: dict[str, list[str]] = {}
    for setting in settings:
        if setting.share and setting.classes == "all":
            families.setdefault(setting.family_title, []).append(percent(setting.share))
        else:
            families[setting.title] = []
    each = (f"{listed(shares, 99)} {title}".strip() for title, shares in families.items())
    return (
        f"Each method is trained under {len(settings)} noise settings, one at a time: "
        f"{'; '.join(each)}."
    )


def _span(values: Iterable[float]) -> str:
    found = sorted({int(value) for value in values if not isnan(value)})
    return " to ".join(f"{value:,}" for value in dict.fromkeys(found[:1] + found[-1:])) or MISSING


def _add_methods(page: Page, view: RunView) -> None:
    results, scores, rows = view.results, view.results.run.scores, []
    for label, method in results.methods.items():
        own = scores[scores["algorithm"] == label]
        done = own[own["status"] == "ok"]
        searched = {name: values for name, values in method.grid.items() if len(values) > 1}
        grid = [f"{parameter_title(name)}: {range_text(v)}" for name, v in searched.items()]
        rows.append(
            [
                label + (RECONSTRUCTED if method.reconstruction else ""),
                method.name,
                view.fixed_parameters(label) or MISSING,
                "; ".join(grid) or (MISSING if method.taken_from else "none"),
                f"{_span(done['cells_tried'])} of {_span(done['cells_total'])}",
                f"{int(done['cells_failed'].sum()):,}",
                f"{int((done['converged'] == 0).sum()):,}",
                f"{int((done['collapsed'] == 1).sum()):,}",
                f"{len(own) - len(done):,} of {len(own):,}",
            ]
        )
    header = [
        "Method",
        "Algorithm",
        "Fixed",
        "Grid",
        "Settings tried",
        "Settings failed",
        "Not converged",
        "Collapsed",
        "Failed",
    ]
    caption = (
        "The methods. Fixed: parameters that the experiment sets; others keep their defaults. "
        "Settings tried: parameter settings in each search. The last four columns count over the "
        "whole run. Collapsed: final models that answered one class, or scored far below chance."
    )
    page.table("methods", caption, header, rows)
    page.bullets(results.reconstructions(results.methods))


def _add_data(page: Page, results: Results) -> None:
    datasets = list(results.datasets.values())
    facts = results.run.datasets.set_index("dataset").loc[list(results.datasets)]
    columns = {
        "Data set": list(results.datasets),
        **{capital(name): [_span([count]) for count in facts[name]] for name in _COUNTS},
        "Imbalance": [fixed(ratio, 2) for ratio in facts["imbalance"]],
        "Label": [each.label for each in datasets],
        "Positive class": [each.positive or "macro average" for each in datasets],
    }
    caption = "The data sets. Missing: values. Imbalance: the largest class over the smallest."
    if any(each.repeated_rows is not None for each in datasets):
        counts = (each.repeated_rows for each in datasets)
        columns["Repeated rows"] = [MISSING if n is None else f"{n:,}" for n in counts]
        caption += " Repeated rows: copies of an earlier row."
    if any(setting.share for setting in results.settings):
        columns["Noisy columns"] = [str(each.disturbed_columns) for each in datasets]
    page.table("datasets", caption, columns, zip(*columns.values(), strict=True))
    page.bullets(
        f"{listed(names)} share rows or subjects, and count as one set in tests."
        for names in results.sources(list(results.datasets))
        if len(names) > 1
    )
    notes: dict[str, list[str]] = {}
    for name, dataset in results.datasets.items():
        for note in dataset.notes:
            notes.setdefault(note, []).append(name)
    page.bullets(f"{listed(names)}: {note}" for note, names in notes.items())


def _provenance(info: RunInfo) -> Iterator[str]:
    """No date or run time, so that the same scores give the same page."""
    yield ", ".join(f"{package} {version}" for package, version in info.versions.items()) + "."
    for labels, other in info.other_versions():
        used = ", ".join(f"{package} {version}" for package, version in other.items())
        yield f"The scores of {listed(labels)} were computed with {used}."
    for name, machine in info.hardware.items():
        yield (
            f"Machine {name}: {machine['cpu']}, {machine['cores']} cores, "
            f"{machine['memory_gib']} GiB, {machine['system']}."
        )
    if info.plugins:
        yield f"Plug-in code: {listed(info.plugins)}."
    yield "run.json holds the date and the resolved config, and scores.csv every fold's score."
