"""Whether the claims and the report's settings name what the experiment runs."""

from collections.abc import Iterable, Iterator

from linsep.common.errors import suggest
from linsep.config.claims import claim_problems
from linsep.config.repeats import UntilDecided
from linsep.config.schema import Config
from linsep.plan.plan import DatasetPlan


def reference_problems(
    config: Config, dataset_plans: list[DatasetPlan], searches: bool
) -> Iterator[tuple[list[str | int], Iterable[str]]]:
    """Each place in the config, with its problems if it has any."""
    labels = [entry.shown_name for entry in config.algorithms]
    if config.reference is not None and config.reference not in labels:
        hint = suggest(config.reference, labels)
        yield ["reference"], [f"no algorithm has the label '{config.reference}'. {hint}"]
    if not searches and config.validation.selection != ["nested"]:
        yield ["validation", "selection"], ["a batch run selects nothing. Remove this."]
    settings = config.noise_settings()
    for position, claim in enumerate(config.claims):
        problems = claim_problems(
            claim,
            labels=labels,
            datasets=[planned.dataset.name for planned in dataset_plans],
            metrics=config.metrics,
            shares=sorted({noise.share for noise in settings}),
            kinds=sorted({noise.kind for noise in settings}),
            batches=not searches,
        )
        yield ["claims", position], problems
    is_open_ended = isinstance(config.validation.repeats, UntilDecided)
    if is_open_ended and not any(claim.about == "these_data" for claim in config.claims):
        message = (
            "`until_decided` needs a claim with `about: these_data`, since repeats decide no "
            "other. Add one, or write a number of repeats."
        )
        yield ["validation", "repeats"], [message]
    names = [planned.dataset.name for planned in dataset_plans]
    for position, table in enumerate(config.published):
        yield ["published", position], table.problems(names, labels, config.metrics, settings)
    methods = [method for planned in dataset_plans for method in planned.methods.values()]
    searched = {name for method in methods for name in method.grid.values_by_name()}
    yield ["report", "sensitivity"], config.report.problems(sorted(searched))
