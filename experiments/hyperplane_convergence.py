"""How fast MinOver and AdaTron approach the widest margin."""

import numpy as np

from experiments.hyperplane_oracles import qp_margin
from experiments.hyperplane_samples import random_signs
from experiments.study import main
from linsep import AdaTron, MinOver
from linsep.api.study import (
    Study,
    Target,
    mean_of,
    significant,
    style,
)

SIZE, SETS = 50, 30
ROUNDING = 1e-12  # shortfalls under this are noise
PASSES = {
    "MinOver": np.unique(np.geomspace(1, 100_000, 21).round().astype(int)),
    "AdaTron": np.unique(np.geomspace(1, 1000, 31).round().astype(int)),
}
METHODS = {"MinOver": MinOver, "AdaTron": AdaTron}


def shortfalls(name: str, seed: int) -> np.ndarray:
    """1 − γ/γ* after each number of passes over the rows."""
    rng = np.random.default_rng([3, seed])
    X, signs = random_signs(rng, SIZE, SIZE), random_signs(rng, SIZE)
    model = METHODS[name](tol=1e-15, fit_intercept=False, fallback_C=None)
    margins = [model.set_params(max_steps=passes).fit(X, signs).margin_ for passes in PASSES[name]]
    return np.maximum(1 - np.array(margins) / qp_margin(X, signs, bias=False), ROUNDING)


def passes_to_reach(shortfall: float, curve: np.ndarray) -> float:
    """Where AdaTron's curve passes below this for good, by interpolation."""
    worst_from_here = np.maximum.accumulate(curve[::-1])
    return float(np.interp(np.log(shortfall), np.log(worst_from_here), PASSES["AdaTron"][::-1]))


def work(study: Study) -> None:
    curves = {name: np.array([shortfalls(name, seed) for seed in range(SETS)]) for name in METHODS}

    late = PASSES["MinOver"] >= 1000
    slopes = np.polyfit(np.log(PASSES["MinOver"][late]), np.log(curves["MinOver"].T[late]), 1)[0]
    study.measure("MinOver, slope", slopes.mean(), 0.02)
    study.check(
        "MinOver's shortfall falls like 1 / steps.",
        mean_of(slopes),
        Target(-1.1, -0.9),
        "is the slope on logarithmic axes, from 1,000 steps on",
    )
    reached = np.array(
        [
            [passes_to_reach(goal, curve) for goal in (1e-3, 1e-6, 1e-9)]
            for curve in curves["AdaTron"]
        ]
    )
    first, second = np.diff(reached).T
    study.measure("AdaTron, sweeps to a shortfall of 1e-9", reached[:, -1].mean(), 1)
    study.check(
        "AdaTron's shortfall falls exponentially.",
        mean_of(second / first),
        Target(0.5, 2),
        "times as many sweeps take it from 1e-6 to 1e-9 as from 1e-3 to 1e-6",
        note="An exponential gives 1; a fall like 1 / steps would give 1,000.",
    )

    looks = style.looks(list(METHODS))
    figure, (axes,) = style.panels(
        [""], "passes over the rows", "1 − margin / widest margin", legend=looks, left=0.7
    )
    for name, values in curves.items():
        low, median, high = np.percentile(values, [10, 50, 90], axis=0)
        axes.plot(PASSES[name], median, **looks[name])
        axes.fill_between(PASSES[name], low, high, color=looks[name]["color"], alpha=0.2, lw=0)
    for which in "xy":
        style.log_axis(axes, which)
    study.page.heading("Shortfall against work")
    study.page.figure(
        "convergence",
        f"Median, and the middle 80% of the sets. Values under {ROUNDING:g} are drawn there.",
        figure,
    )
    study.page.table(
        "convergence",
        "Median shortfall.",
        ["method", "passes", "1 − margin / widest margin"],
        (
            [name, f"{passes:,}", significant(median, 2)]
            for name, values in curves.items()
            for passes, median in zip(PASSES[name], np.median(values, axis=0), strict=True)
            if passes in 10 ** np.arange(1, 6)
        ),
    )


if __name__ == "__main__":
    main(
        work,
        "MinOver and AdaTron: convergence against work",
        f"{SETS} sets of {SIZE} random ±1 patterns in {SIZE} dimensions, through the origin, "
        "against the QP's margin. A step of MinOver and a sweep of AdaTron each read every row.",
    )
