"""ULSTSVM against LSTSVM at 40% noise, under each reading that the paper's prose leaves open."""

from itertools import product

from experiments.scoring import mean_accuracy
from experiments.study import Study, main
from linsep import ULSTSVM
from linsep.analysis.intervals import Estimate, Target, mean_of
from linsep.data.catalogue.entries import EMBEDDED
from linsep.report.figures import style
from linsep.wording import fixed, with_interval

SCALINGS = {"standard": "standardised", "minmax": "min-max", "none": "unscaled"}
RIDGES = {2**-7: "1/128", 1e-6: "1e-6"}
MOVES = list(product(["kernel", "input"], [1, 0.1]))
CLEARLY = Target(1, strict=True)


def work(study: Study) -> None:
    sets = ["hepatitis"] if study.subset else list(EMBEDDED)
    rows, gains = [], {}
    for scale, ridge in product(SCALINGS, RIDGES):
        setting = f"{SCALINGS[scale]}, ridge {RIDGES[ridge]}"
        readings = {
            f"{setting}, {perturb}, δ × {size}": {"perturb": perturb, "delta_scale": size}
            for perturb, size in MOVES
        }
        algorithms = [{"name": "lstsvm", "params": {"ridge": ridge}}] + [
            {"name": "ulstsvm", "label": label, "params": {"ridge": ridge, **params}}
            for label, params in readings.items()
        ]
        config = {"datasets": sets, "algorithms": algorithms, "noise": "40%", "scale": scale}
        accuracy = mean_accuracy(config | {"validation": {"folds": 5}}, study.jobs)
        for label in readings:
            for dataset, value in accuracy[label].items():
                study.measure(f"{label}, {dataset}", value, tolerance=2.0)
            gains[label] = gain = mean_of(accuracy[label] - accuracy["lstsvm"])
            means = [fixed(accuracy[column].mean(), 1) for column in ("lstsvm", label)]
            shown = with_interval(*(f"{value:+.2f}" for value in (gain.mean, *gain.interval())))
            rows.append([label, *means, shown, CLEARLY.verdict(*gain.interval())])
    _judge(study, gains)
    _draw(study, gains)
    study.page.table(
        "readings",
        "Mean nested accuracy (%), and ULSTSVM's gain in points with its 95% interval over sets.",
        ["reading", "LSTSVM", "ULSTSVM", "gain", "gain above 1 point"],
        rows,
    )


def _judge(study: Study, gains: dict[str, Estimate]) -> None:
    """One reading in many may pass by luck, so a pass needs the Bonferroni interval."""
    verdicts = [CLEARLY.verdict(*gain.interval()) for gain in gains.values()]
    corrected = [CLEARLY.verdict(*gain.interval(0.05 / len(gains))) for gain in gains.values()]
    refuted = verdicts.count("not reproduced")
    verdict = "not reproduced" if refuted == len(gains) else "inconclusive"
    best = max(gains, key=lambda label: gains[label].mean)
    low, high = gains[best].interval()
    study.claim(
        "Conclusion 1 under some reading: ULSTSVM is clearly above LSTSVM (by 1 point)",
        "reproduced" if "reproduced" in corrected else verdict,
        f"Of {len(gains)} readings, {verdicts.count('reproduced')} reproduce it, {refuted} rule it "
        f"out and {verdicts.count('inconclusive')} are inconclusive. The largest gain is "
        f"{gains[best].mean:+.2f} points ({low:+.2f} to {high:+.2f}), for: {best}.",
        selection="nested",
        note=ULSTSVM.reconstruction,
    )


def _draw(study: Study, gains: dict[str, Estimate]) -> None:
    study.page.heading("Every reading")
    figure, (axes,) = style.panels(
        [""], "ULSTSVM − LSTSVM, accuracy points", height=0.18 * len(gains), left=2.7, width=6.5
    )
    for position, gain in enumerate(gains.values()):
        axes.plot(gain.interval(), [position] * 2, color=style.COLOURS[1])
        axes.plot(gain.mean, position, "o", color=style.COLOURS[1])
    axes.axvline(0, color=style.GREY, linewidth=0.8)
    axes.axvline(CLEARLY.low, color=style.GREY, linewidth=0.8, linestyle="--")
    axes.set_yticks(range(len(gains)), list(gains))
    axes.set_ylim(len(gains) - 0.5, -0.5)
    caption = "Mean gain with its 95% interval over data sets. The dashed line is the claim."
    study.page.figure("readings", caption, figure)


if __name__ == "__main__":
    main(
        work,
        "ULSTSVM's open readings",
        "The paper's equations were not available, so its first conclusion is tested under every "
        "combination of the choices that we had to make: the scaling, the ridge, what the noise "
        "vectors move (kernel rows or inputs), and the size of their bound δ. RBF kernel, "
        "ten sets, 40% noise, 5 folds, nested selection over 30 cells.",
    )
