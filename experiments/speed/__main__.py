"""The speed benchmarks: python -m experiments.speed --out DIR [--only NAME]..."""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from threadpoolctl import threadpool_limits

from experiments.speed import (
    commands,
    grids,
    hyperplanes,
    many_rows,
    reading,
    single_fits,
    svms,
    variants,
)
from experiments.speed.ratio import Ratio
from experiments.study import Study, main
from linsep.api.study import Target, significant, style

Benchmark = Callable[[], Iterator[Ratio]]
SUBSET = ("ulstsvm", "help")
DESCRIPTION = (
    "Each line is a ratio within this run, on the same data and one thread, after a warm-up, and "
    "only once both sides are seen to agree where they solve the same problem. Times are medians: "
    "processor time for fits, wall time for commands."
)
BENCHMARKS: dict[str, Benchmark] = {
    "grid": grids.shared_grid,
    "nested": grids.nested_search,
    "rtwsvm": single_fits.rtwsvm,
    "twsvm": single_fits.twsvm,
    "ulstsvm": single_fits.ulstsvm,
    "floor": many_rows.floor,
    "scaling": many_rows.scaling,
    "busy": many_rows.busy_machine,
    "wide": single_fits.wide_table,
    "large-kernel": single_fits.large_kernel,
    "twin-classes": single_fits.many_classes,
    "linear-svm": svms.linear,
    "svm-scaling": svms.scaling,
    "svm-classes": svms.many_classes,
    "svm-rows": svms.many_rows,
    "variants": variants.default_searches,
    "tall-csv": reading.tall_csv,
    "long-numbers": reading.tall_csv_of_long_numbers,
    "wide-csv": reading.wide_csv,
    "libsvm": reading.sparse_libsvm,
    "perceptron": hyperplanes.perceptron,
    "optimal": hyperplanes.optimal_hyperplane,
    "workers": commands.workers,
    "help": commands.help_text,
}


def work(options: argparse.Namespace, study: Study) -> None:
    names = options.only or (SUBSET if study.subset else BENCHMARKS)
    ratios = []
    with threadpool_limits(1):
        for name in dict.fromkeys(names):
            for ratio in BENCHMARKS[name]():
                print(f"{ratio.name}: {ratio.in_words(ratio.value)}", file=sys.stderr)
                ratios.append(ratio)
    for ratio in ratios:
        study.measure(ratio.name, ratio.value, None)
        target = Target(low=ratio.target) if ratio.is_speed_up else Target(high=ratio.target)
        claim = f"{ratio.name}: {ratio.in_words(ratio.target)}, or better."
        study.check(claim, ratio.value, target, "×", note=ratio.note)
    draw(study, ratios)
    study.page.table(
        "benchmarks",
        "Medians, with the number of runs in brackets.",
        ["benchmark", "work", "against", "ours", "theirs", "measured", "target"],
        [
            [
                ratio.name,
                ratio.work,
                ratio.against,
                *(
                    f"{significant(median(costs))} {ratio.unit} ({len(costs)})"
                    for costs in (ratio.ours, ratio.baseline)
                ),
                ratio.in_words(ratio.value),
                ratio.in_words(ratio.target),
            ]
            for ratio in ratios
        ],
    )


def draw(study: Study, ratios: list[Ratio]) -> None:
    met, missed = style.looks(["target met", "target missed"]).values()
    legend = {"target met": met, "target missed": missed}
    figure, (axes,) = style.panels(
        [""],
        "times better than the target",
        legend=legend,
        left=1.4,
        right=1.3,
        height=0.3 + 0.2 * len(ratios),
        width=style.WIDTH,
    )
    for place, ratio in enumerate(ratios):
        look = met if ratio.headroom >= 1 else missed
        axes.plot([1, ratio.headroom], [place, place], markevery=[1], **look)
        words = ratio.in_words(ratio.value)
        axes.text(1.02, place, words, va="center", transform=axes.get_yaxis_transform())
    axes.axvline(1, color=style.GREY, linewidth=0.8)
    axes.set_yticks(range(len(ratios)), [ratio.name for ratio in ratios])
    axes.set_ylim(len(ratios) - 0.5, -0.5)
    style.log_axis(axes, "x")
    study.page.figure("speed", "Each benchmark against its target.", figure)


def run(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(epilog="--out DIR names the folder to write.")
    parser.add_argument("--only", action="append", choices=list(BENCHMARKS))
    options, rest = parser.parse_known_args(arguments)
    main(partial(work, options), "Speed", DESCRIPTION, rest)


if __name__ == "__main__":
    run()
