"""What was run, on what, and with which software."""

from collections.abc import Iterable, Iterator

from linsep.analysis.results import Results
from linsep.metrics import METRICS
from linsep.report.grid_values import parameter_title, range_text
from linsep.report.page import Page
from linsep.store.info import DatasetInfo, RunInfo
from linsep.wording import MISSING, counted, fixed, listed

_SCALING = {
    "standard": "Columns are standardised, and gaps filled with means, by the training rows alone.",
    "minmax": "Columns are scaled to their range, and gaps filled, by the training rows alone.",
    "none": "Columns are not scaled. Gaps are filled with the means of the training rows.",
}


def add(page: Page, results: Results) -> None:
    page.heading("Protocol")
    page.bullets(_steps(results))
    _add_methods(page, results)
    _add_data(page, results)
    page.heading("Provenance")
    page.bullets(_provenance(results.run.info))


def _validation(dataset: DatasetInfo) -> str:
    text = {
        "folds": f"{dataset.folds} stratified folds",
        "groups": f"{dataset.folds} folds that keep each group together",
        "given": f"{dataset.folds} given folds",
        "holdout": "fixed test rows",
        "training": "scored on training rows",
        "batches": "learnt batch by batch",
    }[dataset.scheme]
    text += f", {dataset.repeats} repeats" * (dataset.repeats > 1)
    if dataset.train_rows:
        text += f", training on a stratified sample of {dataset.train_rows:,} rows"
    return text


def _steps(results: Results) -> Iterator[str]:
    config = results.run.info.config
    schemes: dict[str, list[str]] = {}
    for name, dataset in results.datasets.items():
        schemes.setdefault(_validation(dataset), []).append(name)
    for scheme, names in schemes.items():
        yield f"Validation{f' of {listed(names)}' * (len(schemes) > 1)}: {scheme}."
    yield f"All methods see the same splits and noise, from seed {config.seed}."
    yield _SCALING[config.scale]
    if noisy := [setting for setting in results.settings if setting.share]:
        where = "" if any(s.on_test for s in noisy) else " Test rows stay clean."
        yield f"Training rows get {listed(setting.title for setting in noisy)}.{where}"
    metric = METRICS[results.metrics[0]].title
    if results.is_tuned and "nested" in results.selections:
        yield f"Nested selection picks parameters by {metric} on inner folds of the training rows."
    if results.is_tuned and "best_on_test" in results.selections:
        yield (
            f"Best on test picks the one cell with the best mean {metric} on the test folds. It "
            "flatters every method, and is shown because many papers report it."
        )


def _span(values: Iterable[float]) -> str:
    found = sorted({int(value) for value in values})
    return " to ".join(f"{value:,}" for value in dict.fromkeys(found[:1] + found[-1:])) or MISSING


def _add_methods(page: Page, results: Results) -> None:
    scores, rows = results.run.scores, []
    for label, method in results.methods.items():
        own = scores[scores["algorithm"] == label]
        done = own[own["status"] == "ok"]
        grid = [f"{parameter_title(name)}: {range_text(v)}" for name, v in method.grid.items()]
        rows.append(
            [
                label,
                method.name,
                "; ".join(grid) or "none",
                f"{_span(done['cells_tried'])} of {_span(done['cells_total'])}",
                f"{int(done['cells_failed'].sum()):,}",
                f"{int((~done['converged'].astype(bool)).sum()):,}",
                f"{len(own) - len(done):,} of {len(own):,}",
            ]
        )
    header = [
        "Method",
        "Algorithm",
        "Grid",
        "Cells tried",
        "Cells failed",
        "Not converged",
        "Failed",
    ]
    caption = "The methods. Cells tried are for each search; the last three count over the run."
    page.table("methods", caption, header, rows)
    page.bullets(results.reconstructions(results.methods))


def _add_data(page: Page, results: Results) -> None:
    noisy = any(setting.share for setting in results.settings)
    rows = [
        [
            name,
            *(
                f"{results.facts[name][key]:,}"
                for key in ("rows", "features", "classes", "missing")
            ),
            fixed(results.facts[name]["imbalance"], 2),
            dataset.label,
            dataset.positive if dataset.positive is not None else "macro average",
            *[dataset.disturbed_columns] * noisy,
        ]
        for name, dataset in results.datasets.items()
    ]
    header = ["Data set", "Rows", "Features", "Classes", "Missing", "Imbalance", "Label"]
    header += ["Positive class", *["Disturbed columns"] * noisy]
    caption = "The data sets. Imbalance is the largest class over the smallest."
    page.table("datasets", caption, header, rows)
    notes: dict[str, list[str]] = {}
    for name, dataset in results.datasets.items():
        for note in dataset.notes:
            notes.setdefault(note, []).append(name)
    page.bullets(f"{listed(names)}: {note}" for note, names in notes.items())


def _provenance(info: RunInfo) -> Iterator[str]:
    tasks = info.tasks
    yield (
        f"Run on {info.created[:10]} in {info.seconds:,.0f} s: "
        f"{counted(tasks.total, 'task')}, {tasks.reused:,} reused from the cache, "
        f"{tasks.failed:,} failed."
    )
    yield ", ".join(f"{package} {version}" for package, version in info.versions.items()) + "."
    for name, machine in info.hardware.items():
        yield (
            f"Machine {name}: {machine['cpu']}, {machine['cores']} cores, "
            f"{machine['memory_gib']} GiB, {machine['system']}."
        )
    if info.plugins:
        yield f"Plug-in code: {listed(info.plugins)}."
    yield "run.json holds the resolved config, and scores.csv every fold's score."
