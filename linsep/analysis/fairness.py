"""Where the two sides of a comparison were not tuned alike."""

from collections.abc import Iterator

from linsep.analysis.results import Results
from linsep.analysis.verdicts import Judgement
from linsep.common.wording import listed


def tuning_caveats(judgement: Judgement) -> list[str]:
    pairs = dict.fromkeys(tuple(found.comparison.labels) for found in judgement.findings)
    caveats = (
        caveat
        for pair in pairs
        if len(pair) == 2
        for dataset in judgement.datasets
        for caveat in _caveats(judgement.results, dataset, *pair)
    )
    return list(dict.fromkeys(caveats))


def _caveats(results: Results, dataset: str, method: str, rival: str) -> Iterator[str]:
    untuned = [label for label in (method, rival) if not results.grid(dataset, label)]
    if len(untuned) == 1:
        yield f"{untuned[0]} is untuned, and is compared with a tuned method."
    if untuned:
        return
    given = [results.parameter_values(dataset, label) for label in (method, rival)]
    own, other = map(_by_short_name, given)
    of_steps = {name.rpartition("__")[2] for values in given for name in values if "__" in name}
    is_one_algorithm = results.methods[method].name == results.methods[rival].name
    unlike = [
        name
        for name in own | other
        if (name in own and name in other) or (is_one_algorithm and name not in of_steps)
        if own.get(name) != other.get(name)
        and max(len(own.get(name, ())), len(other.get(name, ()))) > 1
    ]
    if unlike:
        yield f"{listed(sorted([method, rival]))} searched different values of {listed(unlike)}."


def _by_short_name(values: dict[str, list[object]]) -> dict[str, set[str]]:
    """A wrapper's `estimator__C` is the wrapped method's `C`, and 1 is 1.0."""
    return {
        name.rpartition("__")[2]: {f"{v:.9g}" if isinstance(v, int | float) else str(v) for v in of}
        for name, of in values.items()
    }
