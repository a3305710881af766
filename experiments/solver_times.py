"""The ULSTSVM paper's Figure 3, with its rivals on our solvers and on a general one."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from experiments.general_solver import SOLVER, TwinPlanes, rbf, svm_dual
from experiments.study import main
from experiments.timing import SMALL_SETS, cpu_seconds, dots, one_split, usual_sigma
from linsep import LSTSVM, RTWSVM, TSVC, ULSTSVM
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.svm.dual import Machine, SVMDual
from linsep.api.study import (
    SUITES,
    Study,
    Target,
    significant,
    style,
)

METHODS: dict[str, Any] = {"ULSTSVM": ULSTSVM, "LSTSVM": LSTSVM, "R-TWSVM": RTWSVM, "TSVC": TSVC}
RIVALS = ("R-TWSVM", "TSVC")
OWN = {label: f"{label} ({method.solver_name})" for label, method in METHODS.items()}
GENERAL = {label: f"{label} ({SOLVER})" for label in RIVALS}
REPEATS = 7
AGREEMENT = 1e-4


def clarabel_tsvc(X: np.ndarray, y: np.ndarray, sigma: float) -> tuple[TSVC, float]:
    """TSVC with each of its SVMs solved by Clarabel, and Clarabel's time."""
    seconds = []

    class ClarabelDual(SVMDual):
        def __init__(self, pair: TrainingPair, kernel: Any) -> None:
            self.matrix, self.positive = rbf(pair.X, pair.X, sigma), pair.positive

        def solve(self, bounds: np.ndarray, near: Any = None, targets: Any = None) -> Machine:
            solved = svm_dual(self.matrix, self.positive, bounds[1] - bounds[0])
            seconds.append(solved.seconds)
            values = self.matrix @ solved.x + solved.bias
            return Machine(solved.x, solved.bias, None, values, solved.objective, True, bounds)

    class GeneralTSVC(TSVC):
        _dual_type = ClarabelDual

    return GeneralTSVC(sigma=sigma).fit(X, y), sum(seconds)


def time_one_set(study: Study, name: str) -> dict[str, list[float]]:
    X, y, _ = one_split(name, noise_share=0.4)
    sigma = usual_sigma(X)
    models = {label: method(sigma=sigma) for label, method in METHODS.items()}
    fits = [partial(model.fit, X, y) for model in models.values()]
    times = dict(zip(OWN.values(), cpu_seconds(*fits, repeats=REPEATS), strict=True))

    robust = models["R-TWSVM"]
    programmes = TwinPlanes(X, y, sigma, robust.C, robust.radius)
    planes = [programmes.solve_primal(side) for side in (0, 1)]
    general, seconds = clarabel_tsvc(X, y, sigma)
    times[GENERAL["R-TWSVM"]] = [sum(plane.seconds for plane in planes)]
    times[GENERAL["TSVC"]] = [seconds]

    ours, theirs = (m.diagnostics()["objective_by_round"][-1] for m in (models["TSVC"], general))
    if max(programmes.worst_excess(robust, planes), abs(ours / theirs - 1)) > AGREEMENT:
        raise RuntimeError(f"on {name}, our objectives and {SOLVER}'s differ by over {AGREEMENT}")
    cone_objective = sum(plane.objective for plane in planes)
    study.measure(f"{name}: R-TWSVM's objective", cone_objective, AGREEMENT * cone_objective)
    study.measure(f"{name}: TSVC's objective", theirs, 10 * AGREEMENT * theirs)
    for column, taken in times.items():
        study.measure(f"{name}: seconds for {column}", float(np.median(taken)), None)
    return times


def judge(study: Study, times: pd.DataFrame, rivals: list[str], solvers: str) -> None:
    leads = {
        f"{rival} on {name}": np.log(row[rival]) - np.log(row[OWN["ULSTSVM"]])
        for name, row in times.iterrows()
        for rival in rivals
    }
    study.judge(
        f"Conclusion 7, with {solvers}: ULSTSVM trains faster than R-TWSVM and TSVC on every set.",
        leads,
        Target(0, strict=True),
        "times ULSTSVM's time",
        is_ratio=True,
        about="these_data",
    )


def draw(study: Study, seconds: pd.DataFrame) -> None:
    looks = {OWN[label]: look for label, look in dots(list(METHODS)).items()}
    looks |= {GENERAL[label]: looks[OWN[label]] | {"markerfacecolor": "white"} for label in RIVALS}
    figure, (axes,) = style.panels([""], "", "seconds for one fit", legend=looks, width=style.WIDTH)
    for shift, (column, look) in enumerate(looks.items()):
        axes.plot(np.arange(len(seconds)) + 0.08 * (shift - 2.5), seconds[column], **look)
    axes.set_xticks(range(len(seconds)), seconds.index)
    axes.grid(axis="y")
    style.log_axis(axes)
    study.page.figure("training_time", "Training time, with the solver in brackets.", figure)


def work(study: Study) -> None:
    names = SMALL_SETS if study.subset else tuple(SUITES["ulstsvm"])
    with threadpool_limits(1):
        times = pd.DataFrame([time_one_set(study, name) for name in names], index=list(names))
    judge(study, times, list(GENERAL.values()), f"a general solver ({SOLVER}) for the rivals")
    judge(study, times, [OWN[label] for label in RIVALS], "linsep's solvers for all")
    seconds = times.map(np.median)
    draw(study, seconds)
    study.page.table(
        "training_time",
        "Seconds for one fit, with the solver in brackets.",
        ["data set", *seconds.columns],
        [[name, *map(significant, row)] for name, row in seconds.iterrows()],
    )


TITLE = "Training time depends on the solver"
DESCRIPTION = (
    "The ULSTSVM paper finds its method faster than R-TWSVM and TSVC, which need a cone programme "
    "and a large QP. Here each method fits nine tenths of each set at 40% noise, with the RBF "
    "kernel, σ = √features, C = 1 and radius 0.05. Our times are the processor time of a whole "
    f"fit on one thread, the median of {REPEATS}. {SOLVER} is timed once, and only while it "
    f"solves; its objectives are checked to be within {AGREEMENT:.2%} of ours. So its "
    "intervals show only how ULSTSVM's time varies. All three methods are reconstructions."
)

if __name__ == "__main__":
    main(work, TITLE, DESCRIPTION)
