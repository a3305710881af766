"""Where linsep is slow: every estimator and every command, each beside a peer."""

import math
import sys

from threadpoolctl import threadpool_limits

from experiments.speed.estimators import SETTINGS, SHAPES, timings
from experiments.speed.every_command import SIZES, command_times
from experiments.study import Study, main
from linsep.common.wording import significant

_WORST_SHOWN = 12


def work(study: Study) -> None:
    measured = []
    with threadpool_limits(1):
        for timing in timings():
            print(timing.name, timing.shape, timing.ours, file=sys.stderr)
            measured.append(timing)
    lines = sorted(
        (
            (each.ours[step] / each.theirs[step], each, step)
            for each in measured
            for step in each.ours
            if not math.isnan(each.ours[step])
        ),
        key=lambda line: -line[0],
    )
    for ratio, each, step in lines:
        study.measure(f"{each.name}, {each.shape}, {step}", ratio, None)
    study.page.table(
        "worst",
        "The worst ratios to a peer.",
        ["method", "table", "step", "seconds", "peer", "times the peer's"],
        [
            [
                each.name,
                each.shape,
                step,
                significant(each.ours[step]),
                each.peer,
                significant(ratio),
            ]
            for ratio, each, step in lines[:_WORST_SHOWN]
        ],
    )
    for title, shape in SHAPES.items():
        study.page.table(
            title,
            f"A {title} table: {shape.rows:,} × {shape.features:,}, {shape.classes} classes, "
            f"{shape.kernel} kernel. Each step's time over the peer's.",
            ["method", "peer", "seconds to fit", "fit", "predict", "search"],
            [
                [each.name, each.peer, significant(each.ours["fit"])]
                + [significant(each.ours[step] / each.theirs[step], 2) for step in each.ours]
                for each in measured
                if each.shape == title
            ],
        )
    times = list(command_times())
    sizes = " and ".join(f"{rows:,} × {features}" for rows, features in SIZES.values())
    study.page.table(
        "commands",
        f"Each command on tables of {sizes}, by the wall clock. The floor is Python importing "
        "scikit-learn and pandas, and reading that table.",
        ["command", "input", "seconds", "times the floor"],
        [
            [
                each.command,
                each.size,
                significant(each.seconds, 2),
                significant(each.seconds / each.floor, 2),
            ]
            for each in times
        ],
    )


if __name__ == "__main__":
    main(
        work,
        "Every estimator and command",
        "Each registered estimator, with its defaults, beside the nearest in scikit-learn, in "
        f"processor time on one thread. A search is the first {SETTINGS} settings of the default "
        "search on one split, against as many fits and predictions by the peer. The peers often "
        "solve an easier problem, so this shows where to look, and sets no target.",
    )
