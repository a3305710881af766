"""Does TWSVM train in a quarter of an SVM's time?"""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from experiments.general_solver import SOLVER, TwinPlanes, rbf, svm_dual
from experiments.study import main
from experiments.timing import SMALL_SETS, cpu_seconds, dots, one_split, usual_sigma
from linsep import SVM, TWSVM
from linsep.api.study import (
    SUITES,
    Study,
    Target,
    significant,
    style,
)

KERNELS = {"linear": "linear", "rbf": "RBF"}
COMPARISONS = {
    f"{SOLVER}, the QPs alone": (f"TWSVM QPs ({SOLVER})", [f"SVM QP ({SOLVER})"]),
    f"{SOLVER}, with forming the QPs": (f"TWSVM ({SOLVER})", [f"SVM ({SOLVER})"]),
    "each one's best solver": ("TWSVM (linsep)", ["SVM (linsep)", "SVM (libsvm)"]),
}
REPEATS = 5


def time_one_set(study: Study, name: str, kernel: str) -> dict[str, float]:
    X, y, X_test = one_split(name)
    width = usual_sigma(X)
    sigma = width if kernel == "rbf" else None
    twin, svm = TWSVM(kernel=kernel, sigma=width), SVM(kernel=kernel, sigma=width)
    libsvm = SVC(kernel=kernel, gamma=0.5 / width**2)

    def form_twin_duals() -> None:
        fresh = TwinPlanes(X, y, sigma, twin.C)
        for side in (0, 1):
            fresh.dual_matrices(side)

    def kernel_on(rows: np.ndarray) -> np.ndarray:
        return rows @ X.T if sigma is None else rbf(rows, X, sigma)

    works = [partial(model.fit, X, y) for model in (twin, svm, libsvm)]
    times = cpu_seconds(*works, form_twin_duals, partial(kernel_on, X), repeats=REPEATS)
    twin_fit, svm_fit, libsvm_fit, twin_forming, svm_forming = np.median(times, axis=1)

    programmes = TwinPlanes(X, y, sigma, twin.C)
    planes = [programmes.solve_dual(side) for side in (0, 1)]
    machine = svm_dual(kernel_on(X), y, svm.C)
    values = kernel_on(X_test) @ machine.x + machine.bias
    apart = max(np.abs(model.decision_function(X_test) - values).max() for model in (svm, libsvm))
    if programmes.worst_excess(twin, planes) > 1e-4 or apart > 0.05:
        raise RuntimeError(f"the solvers disagree on {name} with the {kernel} kernel")
    twin_objective = sum(plane.objective for plane in planes)
    for method, objective in [("TWSVM", twin_objective), ("SVM", machine.objective)]:
        study.measure(f"{name}, {kernel}: {method}'s objective", objective, 1e-4 * objective)
    twin_solving = sum(plane.seconds for plane in planes)
    return {
        f"TWSVM QPs ({SOLVER})": twin_solving,
        f"SVM QP ({SOLVER})": machine.seconds,
        f"TWSVM ({SOLVER})": twin_solving + twin_forming,
        f"SVM ({SOLVER})": machine.seconds + svm_forming,
        "TWSVM (linsep)": twin_fit,
        "SVM (linsep)": svm_fit,
        "SVM (libsvm)": libsvm_fit,
    }


def work(study: Study) -> None:
    names = SMALL_SETS if study.subset else tuple(SUITES["ulstsvm"])
    looks = dots(list(COMPARISONS))
    titles = [f"{shown} kernel" for shown in KERNELS.values()]
    figure, panels = style.panels(
        titles, "SVM's time ÷ TWSVM's", legend=looks, left=0.8, gap=0.8, height=2.4
    )
    tables = {}
    for (kernel, shown), axes in zip(KERNELS.items(), panels, strict=True):
        with threadpool_limits(1):
            seconds = pd.DataFrame([time_one_set(study, name, kernel) for name in names], names)
        tables[shown] = seconds
        for comparison, (twin, svms) in COMPARISONS.items():
            ratios = seconds[svms].min(axis=1) / seconds[twin]
            logs = np.log(ratios)
            study.measure(f"{kernel}, {comparison}: ratio", np.exp(logs.mean()), None)
            study.judge(
                f"TWSVM trains in at most a quarter of an SVM's time ({shown}; {comparison}).",
                logs,
                Target(np.log(4)),
                "times as fast, as a geometric mean",
                is_ratio=True,
                about="other_sets",
            )
            axes.plot(ratios, range(len(names)), **looks[comparison])
        axes.axvline(4, color=style.GREY, linewidth=0.8)
        axes.set_yticks(range(len(names)), names)
        axes.invert_yaxis()
        axes.grid(axis="y")
        style.log_axis(axes, "x")
    study.page.figure("speed_up", "The claim is that the points reach the line at 4.", figure)
    for shown, seconds in tables.items():
        study.page.table(
            f"milliseconds_{shown}",
            f"Milliseconds to train with the {shown} kernel, with the solver in brackets.",
            ["data set", *seconds.columns],
            [[name, *map(significant, 1000 * row)] for name, row in seconds.iterrows()],
        )


TITLE = "TWSVM against an SVM: a quarter of the time?"
DESCRIPTION = (
    "If a QP's cost is cubic, two QPs on half the rows each cost a quarter of one on all. That "
    "argument assumes equal classes, and leaves out the factorisations that form TWSVM's QPs. "
    "Both methods fit nine tenths of each clean set, with C = 1 and σ = √features. Times are "
    f"processor times on one thread: the median of {REPEATS}, but one run of {SOLVER}. The SVM's "
    "best solver is the faster of linsep's and libsvm on each set."
)

if __name__ == "__main__":
    main(work, TITLE, DESCRIPTION)
