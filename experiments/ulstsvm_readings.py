"""ULSTSVM against LSTSVM at 40% noise, under each reading that the paper's prose leaves open."""

from itertools import product

from experiments.paper_grids import GRID
from experiments.scoring import mean_accuracy
from experiments.study import main
from linsep import ULSTSVM
from linsep.api.study import (
    SUITES,
    Estimate,
    Study,
    Target,
    fixed,
    mean_of,
    style,
    with_interval,
)

SCALINGS = {"standard": "standardised", "minmax": "min-max", "none": "unscaled"}
RIDGES = {2**-7: "1/128", 1e-6: "1e-6"}
MOVES = list(product(["kernel", "input"], ["best", "full"], [1, 0.1]))
CLEARLY = Target(1)


def work(study: Study) -> None:
    sets = ["hepatitis"] if study.subset else list(SUITES["ulstsvm"])
    rows, gains = [], {}
    for scale, ridge in product(SCALINGS, RIDGES):
        setting = f"{SCALINGS[scale]}, ridge {RIDGES[ridge]}"
        readings = {
            f"{setting}, {perturb}, {step} step, δ × {size}": {
                "ridge": ridge,
                "perturb": perturb,
                "step": step,
                "delta_scale": size,
            }
            for perturb, step, size in MOVES
        }
        algorithms = [{"name": "lstsvm", "params": {"ridge": ridge}, "grid": GRID}] + [
            {"name": "ulstsvm", "label": label, "params": params, "grid": GRID}
            for label, params in readings.items()
        ]
        config = {"datasets": sets, "algorithms": algorithms, "noise": "40%", "scale": scale}
        config |= {"validation": {"folds": 3, "inner_folds": 2}, "search": {"budget": 30}}
        accuracy = mean_accuracy(config, study.jobs)
        for label in readings:
            for dataset, value in accuracy[label].items():
                study.measure(f"{label}, {dataset}", value, tolerance=2.0)
            gains[label] = accuracy[label] - accuracy["lstsvm"]
            gain = mean_of(gains[label])
            means = [fixed(accuracy[column].mean(), 1) for column in ("lstsvm", label)]
            shown = (fixed(value, 2, signed=True) for value in (gain.mean, *gain.interval()))
            rows.append([label, *means, with_interval(*shown)])
    for claim, target in {
        "ULSTSVM is more accurate than LSTSVM": Target(0, strict=True),
        "it is so by at least 1 point": CLEARLY,
    }.items():
        study.judge(
            f"Conclusion 1 under some reading: {claim}",
            gains,
            target,
            "points",
            needs="any",
            about="other_sets",
        )
    study.page.text(ULSTSVM.reconstruction)
    _draw(study, {label: mean_of(gain) for label, gain in gains.items()})
    study.page.table(
        "readings",
        "Mean nested accuracy (%), and ULSTSVM's gain in points with its 95% interval over sets.",
        ["reading", "LSTSVM", "ULSTSVM", "gain"],
        rows,
    )


def _draw(study: Study, gains: dict[str, Estimate]) -> None:
    study.page.heading("Every reading")
    figure, (axes,) = style.panels(
        [""], "ULSTSVM − LSTSVM, accuracy points", height=0.16 * len(gains), left=3.2, width=7.0
    )
    for position, gain in enumerate(gains.values()):
        axes.plot(gain.interval(), [position] * 2, color=style.COLOURS[1])
        axes.plot(gain.mean, position, "o", color=style.COLOURS[1])
    axes.axvline(0, color=style.GREY, linewidth=0.8)
    axes.axvline(CLEARLY.low, color=style.GREY, linewidth=0.8, linestyle="--")
    axes.set_yticks(range(len(gains)), list(gains))
    axes.set_ylim(len(gains) - 0.5, -0.5)
    caption = "Mean gain with its 95% interval over data sets. The dashed line is at 1 point."
    study.page.figure("readings", caption, figure)


if __name__ == "__main__":
    main(
        work,
        "ULSTSVM's open readings",
        "The paper's equations were not available, so its first conclusion is tested under every "
        "combination of the choices that we had to make: the scaling, the ridge, what the noise "
        "vectors move (kernel rows or inputs), whether a row moves to its best place or by all of "
        "its bound δ, and the size of δ. RBF kernel, the paper's grids, "
        "ten sets, 40% noise, 3 folds, nested selection over 30 settings on 2 inner folds.",
    )
