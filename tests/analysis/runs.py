"""Made-up runs with repeats, and claims about them."""

from dataclasses import replace

import pandas as pd

from tests.report.runs import made_run

A_BEATS_B = {"kind": "beats", "method": "A", "against": "B"}
ON_THESE = A_BEATS_B | {"about": "these_data"}


def repeated_run(score, repeats, claim, **design):
    runs = [
        made_run(lambda row, r=r: score(row | {"repeat": r}), claims=[claim], **design)
        for r in range(repeats)
    ]
    scores = pd.concat([run.scores.assign(repeat=r) for r, run in enumerate(runs)])
    details = [each for run in runs for each in run.details]
    return replace(runs[0], scores=scores.reset_index(drop=True), details=details)
