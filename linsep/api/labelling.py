"""A winner's labels for new rows, as the table that `linsep predict` writes."""

import pandas as pd

from linsep.algorithms.contract import predictions_of
from linsep.api.winner import Winner


def label_rows(winner: Winner, rows: pd.DataFrame) -> pd.DataFrame:
    """The other columns of `rows`, such as IDs, then `predicted` and the scores."""
    dataset = winner.subject.dataset
    predictions = predictions_of(winner.pipeline, rows)
    answers = {"predicted": predictions.labels}
    scores, classes = predictions.scores, [str(name) for name in winner.pipeline.classes_]
    if scores is not None and scores.ndim == 1:
        answers["score"] = scores if classes[1] == dataset.classes[1] else -scores
    elif scores is not None:
        answers |= {f"score {name}": scores[:, at] for at, name in enumerate(classes)}
    features = {column.name for column in dataset.columns}
    kept = rows.loc[:, [name not in features for name in rows.columns]].reset_index(drop=True)
    kept = kept.rename(columns={name: f"{name} (input)" for name in answers})
    return pd.concat([kept, pd.DataFrame(answers)], axis=1)
