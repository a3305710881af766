"""One kernel fit, against a general solver or a plainer method."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from experiments.general_solver import SOLVER, TwinPlanes
from experiments.speed.ratio import Ratio, require
from experiments.timing import cpu_seconds, one_split, usual_sigma
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.algorithms.twin.rtwsvm import RTWSVM
from linsep.algorithms.twin.twsvm import TWSVM
from linsep.algorithms.twin.ulstsvm import ULSTSVM

SETTING = "Nine tenths of the rows, σ = √features, C = 1"


def _against_clarabel(method: type[TWSVM], target: float, forms: list[str]) -> Iterator[Ratio]:
    X, y, _ = one_split("pima")
    model = method(sigma=usual_sigma(X))
    (ours,) = cpu_seconds(partial(model.fit, X, y), repeats=7)
    radius = getattr(model, "radius", 0.0)
    programmes = TwinPlanes(X, y, model.sigma, model.C, radius)
    for form in forms:
        solve = programmes.solve_primal if form == "primal" else programmes.solve_dual
        runs = [[solve(0), solve(1)] for _ in range(3)]
        require(programmes.worst_excess(model, runs[0]) < 1e-4, f"{SOLVER}'s objective")
        yield Ratio(
            f"{method.__name__}, {form}",
            f"one RBF {method.__name__} fit on Pima, objective within 1e-4",
            f"{SOLVER}'s own time on the two {form} programmes",
            ours,
            [sum(plane.seconds for plane in planes) for planes in runs],
            target,
            note=f"{SETTING}, radius {radius:g}. Our time includes the kernel and all "
            f"factorisations; {SOLVER} is handed finished matrices.",
        )


def rtwsvm() -> Iterator[Ratio]:
    return _against_clarabel(RTWSVM, 50, ["primal"])


def twsvm() -> Iterator[Ratio]:
    return _against_clarabel(TWSVM, 10, ["primal", "dual"])


def ulstsvm() -> Iterator[Ratio]:
    X, y, X_test = one_split("german")
    sigma = usual_sigma(X)
    moving, plain = ULSTSVM(sigma=sigma), LSTSVM(sigma=sigma)
    still = ULSTSVM(sigma=sigma, delta_scale=0)
    scores = [model.fit(X, y).decision_function(X_test) for model in (still, plain)]
    require(np.allclose(scores[0], scores[1], atol=1e-6), "with δ = 0, ULSTSVM is LSTSVM")
    ours, baseline = cpu_seconds(partial(moving.fit, X, y), partial(plain.fit, X, y), repeats=9)
    moves = len(moving.diagnostics()["objective_by_round"]) - 1
    yield Ratio(
        "ULSTSVM",
        "one RBF ULSTSVM fit on German",
        "one LSTSVM fit",
        ours,
        baseline,
        2,
        is_speed_up=False,
        note=f"{SETTING}. Rounds of moves: {moves}.",
    )
