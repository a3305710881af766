"""Every method's grid and fixed parameters, in full, as LaTeX. What methods share is said once."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import starmap
from math import isclose
from pathlib import PurePosixPath

from linsep.common.relative import multiple_of_scale
from linsep.common.wording import listed_in_full
from linsep.config.schema import Algorithm, Tuning
from linsep.plan.method import is_estimator_entry
from linsep.report.grid_values import is_number, parameter_title, sizes_of, value_text
from linsep.report.render.latex import escape

_CHANGE_NO_SCORE = ("verbose", "n_jobs", "warm_start", "copy", "cache_size")
_MOST_LISTED = 6  # values of an evenly spaced axis
_ROUNDING = 0.01  # multiples of the scale are stored to three digits


def code_name(name: str) -> str:
    """A method's or step's name, without the folder of a plug-in. It may break after a dot."""
    return escape(PurePosixPath(name).name).replace(".", r".\allowbreak ")


def _value(value: object, among: Sequence[object] = ()) -> str:
    """Exact, where the report's tables would round."""
    if is_estimator_entry(value):
        inner = ", ".join(starmap(_assignment, (value.get("params") or {}).items()))
        return code_name(str(value["name"])) + (f" ({inner})" if inner else "")
    text = "scale" if value == "scale" else value_text(value, among)
    return escape(f"{value:.10g}".replace("-", "−") if is_number(value) and "." in text else text)


def _name(key: str) -> str:
    """Tied parameters, as in `C = C2`, keep their equals sign."""
    names = (escape(parameter_title(name)) for name in key.split(" = "))
    return " = ".join(names).replace(r"\_\_", r"\_\_\allowbreak ")


def _assignment(key: str, value: object) -> str:
    return f"{_name(key)}~= {_value(value)}"


def _is_evenly_spaced(sizes: Sequence[float]) -> bool:
    first, second, last, steps = *sizes[:2], sizes[-1], len(sizes) - 1
    by_sums = (
        isclose(x, first + at * (second - first), abs_tol=1e-12) for at, x in enumerate(sizes)
    )
    if all(by_sums):
        return True
    return first > 0 and all(
        isclose(x, first * (last / first) ** (at / steps), rel_tol=_ROUNDING)
        for at, x in enumerate(sizes)
    )


def _axis(key: str, values: Sequence[object]) -> str:
    if len(values) == 1:
        return _assignment(key, values[0])
    multiples = list(map(multiple_of_scale, values))
    unit = "" if None in multiples else r"~$\times$~scale"
    shown = multiples if unit else values
    texts, sizes = [_value(value, shown) for value in shown], sizes_of(values)
    if len(values) > _MOST_LISTED and sizes and _is_evenly_spaced(sizes):
        texts[3:-1] = [r"\dots{}"]
    return f"{_name(key)}~$\\in$ \\{{{', '.join(texts)}\\}}{unit}"


class MethodParameters:
    """One method's, on one data set or on all. `recorded` includes the defaults, if known."""

    def __init__(
        self, entry: Algorithm, tuning: Tuning, recorded: Mapping[str, object] | None
    ) -> None:
        given = {
            f"{step.prefix}__{name}": value
            for step in entry.steps
            for name, value in step.params.items()
        } | tuning.params
        self.given = [*starmap(_assignment, given.items())]
        defaults = {
            key: value
            for key, value in (recorded or {}).items()
            if key.rpartition("__")[2] not in _CHANGE_NO_SCORE and key not in given
        }
        self.defaults = {key: _assignment(key, value) for key, value in defaults.items()}
        self.unset = {key for key, value in defaults.items() if value is None}
        self.knows_defaults = recorded is not None
        self.grids = [
            {key: _axis(key, values) for key, values in axes.items()}
            for axes in tuning.grid or ()
            if axes
        ]


class SharedParameters:
    """The axes and the defaults that several methods have in common."""

    def __init__(self, methods: Collection[MethodParameters]) -> None:
        self.axes = _most_common(grid for method in methods for grid in method.grids)
        unset = {method.defaults[key] for method in methods for key in method.unset}
        # A shared value would seem to hold for a method whose defaults were not recorded.
        are_known = all(method.knows_defaults for method in methods)
        common = _most_common(method.defaults for method in methods if are_known)
        self.defaults = {key: text for key, text in common.items() if text not in unset}

    def rest_of(self, method: MethodParameters) -> str:
        """What follows the method's name in a sentence."""
        grids = (
            listed_in_full(
                _name(k) if self.axes.get(k) == text else text for k, text in grid.items()
            )
            for grid in method.grids
        )
        own = method.given + [
            text
            for key, text in method.defaults.items()
            if self.defaults.get(key) != text and (key in self.defaults or key not in method.unset)
        ]
        searched = "; and, as another grid, ".join(grids)
        if searched:
            return f"searches {searched}" + (f", with {listed_in_full(own)}" if own else "")
        return f"uses {listed_in_full(own) or 'its defaults'}"


def _most_common(texts: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """For each parameter, the text that it has most often, if more than once."""
    counts = Counter(pair for each in texts for pair in each.items())
    found: dict[str, str] = {}
    for (key, text), count in counts.most_common():
        if count > 1:
            found.setdefault(key, text)
    return found
