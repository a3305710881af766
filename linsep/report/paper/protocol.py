"""protocol.tex: all that a reader needs to do the run again, in the words of a paper."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from linsep.common.metrics import METRICS
from linsep.common.wording import capital, counted, percent
from linsep.config.batches import Batches
from linsep.config.repeats import UntilDecided
from linsep.data.catalogue.entries import catalogue_name
from linsep.data.catalogue.generators import GENERATORS
from linsep.report.paper.bibliography import Bibliography
from linsep.report.paper.parameters import MethodParameters, SharedParameters, code_name
from linsep.report.paper.parameters import listed_in_full as _all
from linsep.report.render.latex import Typesetter, escape
from linsep.report.view import RunView

_SCALING = {
    "standard": "Numeric features are standardised to mean 0 and variance 1",
    "minmax": "Numeric features are scaled to $[0, 1]$",
    "none": "Numeric features are not scaled",
}
_SIZES = r"$s_i$ is drawn for each split and feature, uniformly from $[0, 2d_i]$"
NOISE_DEFINITIONS = {
    "gaussian": rf"Gaussian noise adds $N(0, s_i^2)$ to each numeric feature $i$, where {_SIZES}.",
    "uniform": (
        r"Uniform noise adds a value from $[-\sqrt{3}s_i, \sqrt{3}s_i]$ to each numeric feature "
        f"$i$, where {_SIZES}."
    ),
    "outlier": "Outlier noise moves each numeric feature $i$ up or down by $3d_i$ to $6d_i$.",
    "label": "Label noise gives a row one of the other classes, each as likely.",
}
_FOLDS = {
    "folds": "stratified {}-fold cross-validation",
    "groups": "{}-fold cross-validation that keeps related or identical rows in one fold",
    "given": "the {} folds that came with the data",
    "holdout": "the fixed test rows that came with the data",
    "training": "the training rows themselves, with no test rows",
}
_SCALE = (
    r"The scale is $\sqrt{mv/2}$, for $m$ features and the variance $v$ of the training values."
)
_KERNEL = r"In linsep, the Gaussian (rbf) kernel is $\exp(-\|x - x'\|^2/2\sigma^2)$."


def _batch_plan(batches: Batches, count: int) -> str:
    def numbers(given: int | Sequence[int]) -> str:
        return _all(f"{each:,}" for each in ([given] if isinstance(given, int) else given))

    text = f"{count + batches.stream} {'batch' if count + batches.stream == 1 else 'batches'}"
    if batches.per_class:
        text += f" of {numbers(batches.per_class)} rows of each class"
    elif batches.sizes:
        text += f" of {numbers(batches.sizes)} rows"
    elif not any(isinstance(entry, dict) for entry in batches.classes or ()):
        text += " that share the rows evenly"
    if batches.stream:
        return f"a stream of {text}, in the data's order, with each tested before it is learned"
    text += ", drawn at random"
    text += f", with the classes {_classes(batches)}" if batches.classes else " and stratified"
    if batches.order != "given":
        order = batches.order
        text += f", in {order} order" if isinstance(order, str) else f", in the order {_all(order)}"
    return text


def _test_rows(batches: Batches, file: str | None, counts: set[float]) -> str:
    if file:
        return "the test rows that came with the data"
    if isinstance(batches.test, float):
        return f"a held-out {percent(batches.test)} of the rows"
    ends = dict.fromkeys(f"{count:,.0f}" for count in [*sorted(counts)[:1], *sorted(counts)[-1:]])
    return f"{' to '.join(ends) or 'the'} held-out rows"


def _classes(batches: Batches) -> str:
    def of_batch(entry: str | Sequence[str] | dict[str, int]) -> str:
        if isinstance(entry, dict):
            entry = [f"{name}: {counted(rows, 'row')}" for name, rows in entry.items()]
        return entry if isinstance(entry, str) else f"{{{', '.join(entry)}}}"

    return _all(map(of_batch, batches.classes or ()))


class ProtocolText:
    """Each part yields sentences of LaTeX."""

    def __init__(self, view: RunView, setter: Typesetter, bibliography: Bibliography) -> None:
        self.view, self.results, self.info = view, view.results, view.results.run.info
        self.config, self.text, self.bibliography = self.info.config, setter.text, bibliography
        self.sets = {entry.shown_name: entry for entry in self.config.datasets}
        entries = {entry.shown_name: entry for entry in self.config.algorithms}
        self.methods = {label: entries[label] for label in self.results.methods}

    def as_latex(self) -> str:
        parts = {
            "Data": [*self._data(), *self._preparation()],
            "Noise": [*self._noise()],
            "Validation": [*self._validation(), *self._search()],
            "Methods": [*self._methods(), *self._origins()],
            "Reconstructions": [*self._reconstructions()],
            "Statistics": [*self._intervals(), *self._tests(), *self._claims()],
            "Software": [*self._software()],
        }
        paragraphs = ([f"\\textit{{{title}.}}", *lines] for title, lines in parts.items() if lines)
        return "\n\n".join(map("\n".join, paragraphs)) + "\n"

    def _by_set(self, describe: Callable[[str], str]) -> Iterator[tuple[str, str]]:
        """Each distinct description, with the sets that it is of; "" if those are all."""
        groups: dict[str, list[str]] = {}
        for name in self.results.datasets:
            groups.setdefault(describe(name), []).append(name)
        for text, names in sorted(groups.items(), key=lambda group: len(group[1])):
            are_the_rest = len(names) > 3 and len(names) > len(self.sets) / 2
            which = "the other sets" if are_the_rest else escape(_all(names))
            yield text, which if len(groups) > 1 else ""

    def _data(self) -> Iterator[str]:
        results = self.results
        each = _all(map(self._data_set, results.datasets))
        count = counted(len(results.datasets), "data set")
        yield f"We use {count} (rows $\\times$ features): {each}."
        for names in results.sources(list(results.datasets)):
            if len(names) > 1:
                yield f"In tests, {escape(_all(names))} count as one set, as they share rows."

    def _data_set(self, name: str) -> str:
        entry, facts, about = self.sets[name], self.results.facts[name], self.results.datasets[name]
        rows = f"{facts['rows']:,.0f}" if facts["rows"] > 0 else "?"
        details = [f"{rows}~$\\times$~{facts['features']:,}"]
        if len(about.classes) > 2:
            details.append(f"{len(about.classes)} classes")
        known = None if entry.path else catalogue_name(entry.name)
        if known in GENERATORS:
            params = GENERATORS[known](**entry.params).model_dump(exclude={"rows", "features"})
            values = _all(f"{key} = {value}" for key, value in params.items())
            kind = f"a reconstruction† of the generator {known}" if known == "ndc" else known
            details.append(escape(f"drawn by {kind} with {values}"))
        elif known and known != name:
            details.append(escape(f"from {known}"))
        return f"{escape(name)}{self.bibliography.cite_data(entry)} ({', '.join(details)})"

    def _preparation(self) -> Iterator[str]:
        rows = "the first batch" if self.results.has_batches else "each split's training rows"
        yield (
            f"{_SCALING[self.config.scale]}, nominal ones are one-hot encoded, and a missing value "
            f"takes its column's mean. All of this is learned from {rows} alone."
        )

    def _noise(self) -> Iterator[str]:
        settings = self.results.settings
        if not (noisy := [setting for setting in settings if setting.share]):
            return
        titles = escape(_all(setting.title for setting in settings))
        yield f"Each method is trained {'separately ' * (len(settings) > 1)}with {titles}."
        yield "The percentage is the share of training rows that are disturbed, after scaling."
        kinds = dict.fromkeys(setting.kind for setting in noisy)
        yield from (NOISE_DEFINITIONS[kind] for kind in kinds if kind in NOISE_DEFINITIONS)
        if any("d_i" in NOISE_DEFINITIONS.get(kind, "") for kind in kinds):
            yield "By $d_i$ we mean that feature's standard deviation on the clean training rows."
        if any(setting.scale != 1 for setting in noisy):
            yield r"A factor after $\times$ multiplies the shifts."
        if any(setting.rounded for setting in noisy):
            yield "Rounded noise is rounded to the step that the feature's clean values have."
        if not all(on_test := [setting.on_test for setting in noisy]):
            yield f"Test rows stay clean{' unless stated' * any(on_test)}."

    def _validation(self) -> Iterator[str]:
        results = self.results
        for scheme, sets in self._by_set(self._scheme):
            yield f"{f'On {sets} we' if sets else 'We'} use {escape(scheme)}."
        if isinstance(repeats := self.config.validation.repeats, UntilDecided):
            yield (
                f"Claims about these data are judged after {_all(repeats.looks)} repeats, each "
                "time at an equal share of the significance level, and repeats are added only "
                f"while one is undecided. Tables use the first {results.shared_repeats} repeats."
            )
        yield f"All methods see the same splits and noise, drawn from seed {self.config.seed}."
        yield f"We measure {escape(_all(METRICS[name].title for name in results.metrics))}."
        if limit := self.config.time_limit:
            yield f"A method is stopped, and counts as failed, if a task takes over {limit:g}~s."

    def _scheme(self, name: str) -> str:
        about, entry = self.results.datasets[name], self.sets[name]
        if batches := entry.batches or self.config.batches:
            scores = self.results.run.scores[self.results.columns["dataset"] == name]
            text = _batch_plan(batches, int(scores["batch"].max()))
            if not batches.stream:
                tested = _test_rows(batches, entry.test, set(scores["test_rows"].dropna()))
                text += f", and a test after each batch on {tested}"
        elif about.scheme == "folds" and about.folds == self.results.facts[name]["rows"]:
            text = "leave-one-out cross-validation"
        else:
            text = _FOLDS[about.scheme].format(about.folds)
        if about.train_rows:
            text += f", training on a stratified sample of at most {about.train_rows:,} rows"
        if about.pooled:
            text += ", with all folds' predictions scored together"
        if self.results.shared_repeats is None:
            text += f", repeated {about.repeats} times" if about.repeats > 1 else ", run once"
        return text

    def _search(self) -> Iterator[str]:
        results, budget = self.results, self.config.search.budget
        if not results.is_tuned:
            yield "No parameters are searched."
            return
        metric = escape(METRICS[results.metrics[0]].title)
        if "nested" in results.selections:
            for rows, sets in self._by_set(self._inner_folds):
                yield capital(
                    f"{sets and f'on {sets}, '}parameters are chosen by {metric} on {rows}."
                )
            yield "The chosen setting is then fitted on all those training rows."
        if "best_on_test" in results.selections:
            yield (
                f"Results marked ``best on test'' take the setting with the best mean {metric} on "
                "the test folds, which overrates every method."
            )
        if budget == "all" or (results.run.scores["cells_total"].max() <= budget):
            yield "Every setting of a method's grid is tried."
        else:
            yield (
                f"Each search tries at most {budget} settings: from the middle of the grid, it "
                "tries 1, 2, 4, \\dots{} steps to either side along one parameter, moves to the "
                "best, and turns to the next parameter."
            )
        yield "Ties go to the lowest values, in the order of the parameters' names."

    def _inner_folds(self, name: str) -> str:
        if self.results.datasets[name].scheme == "training":
            return "the training rows"
        return (
            f"{self.config.folds_of(self.sets[name]).inner_folds} inner folds of the training rows"
        )

    def _methods(self) -> Iterator[str]:
        general = {
            label: MethodParameters(entry, entry, self.results.methods[label].params)
            for label, entry in self.methods.items()
            if entry.predictions is None
        }
        shared, lines = SharedParameters(general.values()), []
        for label, parameters in general.items():
            usual = shared.rest_of(parameters)
            lines.append(f"{self._introduced(label)} {usual}.")
            lines += [
                f"On {sets or 'the sets here'} it instead {text}."
                for text, sets in self._by_set(partial(self._on_one_set, shared, label))
                if text not in ("", usual)
            ]
        if shared.axes:
            lines.append(f"Where no values are given above, {_all(shared.axes.values())}.")
        if shared.defaults:
            values = _all(shared.defaults.values())
            lines.append(f"Unless stated, the methods that have these parameters use {values}.")
        yield from lines
        if any(r"\sigma" in line for line in lines):
            yield _KERNEL
        if any(re.search(r"(~|= |\$)scale", line) for line in lines):
            yield _SCALE
        if general:
            yield "Other parameters keep their defaults in the versions below."

    def _on_one_set(self, shared: SharedParameters, label: str, name: str) -> str:
        if (tuning := self.sets[name].algorithms.get(label)) is None:
            return ""
        recorded = self.results.datasets[name].params.get(label)
        return shared.rest_of(MethodParameters(self.methods[label], tuning, recorded))

    def _introduced(self, label: str) -> str:
        entry = self.methods[label]
        cited = self.bibliography.cite_method(self.results.methods[label], entry)
        code = f"\\texttt{{{code_name(entry.name)}}}"
        if entry.steps:
            code += f", after {_all(code_name(step.name) for step in entry.steps)}"
        return self.text(label) + cited + ("" if label == entry.name else f" ({code})")

    def _origins(self) -> Iterator[str]:
        origins: dict[str, list[str]] = {}
        for label, method in self.results.methods.items():
            if origin := method.taken_from:
                origins.setdefault(origin, []).append(label)
        for origin, labels in origins.items():
            yield f"The scores of {self.text(_all(labels))} come from {escape(origin)}."
        if self.view.note_on_left_out:
            yield escape(self.view.note_on_left_out)

    def _reconstructions(self) -> Iterator[str]:
        if notes := self.results.reconstructions(self.results.methods):
            yield r"A \dag{} marks a reconstruction, which may differ from its authors' method."
            yield from map(self.text, notes)

    def _intervals(self) -> Iterator[str]:
        schemes = {about.scheme for about in self.results.datasets.values()}
        yield "Intervals are Student's $t$, and differences are paired by split."
        if any(
            about.scheme not in ("training", "holdout")
            and not self.results.has_fixed_test_rows(name)
            for name, about in self.results.datasets.items()
        ):
            yield (
                "Within a set, the variance is corrected for the overlap of the training "
                f"rows{self.bibliography.cite('nadeau2003')}."
            )
        if "holdout" in schemes or any(about.pooled for about in self.results.datasets.values()):
            yield "Scores on fixed test rows or pooled folds take their variance from a jackknife."

    def _tests(self) -> Iterator[str]:
        cite, reference = self.bibliography.cite, self.results.reference
        rankings = self.view.by_noise().rankings
        if any(ranking.friedman for ranking in rankings):
            yield (
                f"Following Dem\\v{{s}}ar{cite('demsar2006')}, mean ranks are compared by "
                f"Friedman's test{cite('friedman1937')}, in Iman and Davenport's "
                f"form{cite('iman1980')}, and by Nemenyi's critical "
                f"difference{cite('nemenyi1963')}."
            )
        tests = []
        if any(pair.p >= 0 for ranking in rankings for pair in ranking.pairs_over_sets):
            tests.append(f"over the sets by Wilcoxon's signed-rank test{cite('wilcoxon1945')}")
        if any(pair.p >= 0 for ranking in rankings for pair in ranking.pairs_within_sets):
            tests.append("within each set by the $t$ test of that interval")
        if tests:
            who = f"{self.text(reference)} and each rival" if reference else "All pairs of methods"
            yield (
                f"{who} are compared {', or else '.join(tests)}, with Holm's "
                f"correction{cite('holm1979')} over those pairs."
            )
        yield f"The significance level is {escape(percent(self.results.alpha))}."

    def _claims(self) -> Iterator[str]:
        if claims := self.config.claims:
            yield (
                "A claim is reproduced if its interval lies wholly in the range that it needs, not "
                "reproduced if wholly outside, and otherwise inconclusive."
            )
        if any((claim.form.holds_on or claim.holds_on) != "average" for claim in claims):
            yield (
                "Claims about most sets or every set use a partial conjunction "
                f"test{self.bibliography.cite('benjamini2008')}."
            )

    def _software(self) -> Iterator[str]:
        versions, bibliography = self.info.versions, self.bibliography
        cited = {"linsep": bibliography.cite_linsep(versions.get("linsep", "unknown"))}
        if "scikit-learn" in versions:
            cited["scikit-learn"] = bibliography.cite("pedregosa2011")
        ours_first = sorted(versions.items(), key=lambda item: item[0] != "linsep")
        used = (escape(f"{name} {version}") + cited.get(name, "") for name, version in ours_first)
        yield f"The experiment was run with {_all(used)}."
        for labels, other in self.info.other_versions():
            named = _all(f"{name} {version}" for name, version in other.items())
            yield f"The scores of {self.text(_all(labels))} were computed with {escape(named)}."
        machines = (
            f"{each['cpu']} ({each['cores']} cores, {each['memory_gib']} GiB, {each['system']})"
            for each in self.info.hardware.values()
        )
        if named := _all(dict.fromkeys(machines)):
            yield f"Times were taken on one thread of {escape(named)}."
