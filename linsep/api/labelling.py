"""A model's answers for new rows, as the table that `linsep predict` writes."""

import pandas as pd
from sklearn.pipeline import Pipeline


def label_rows(model: Pipeline, rows: pd.DataFrame) -> pd.DataFrame:
    """The other columns of `rows`, such as IDs, then `predicted`, scores and probabilities."""
    labels, scores, probabilities = model["classify"].predict_all(model[:-1].transform(rows))
    answers = {"predicted": labels}
    if scores is not None and scores.ndim == 1:
        answers["score"] = scores
    elif scores is not None:
        answers |= {f"score {name}": scores[:, at] for at, name in enumerate(model.classes_)}
    for at, name in enumerate(model.classes_):
        answers[f"probability_{name}"] = probabilities[:, at]
    features = {column.name for column in model.info_.columns}
    kept = rows.loc[:, [name not in features for name in rows.columns]].reset_index(drop=True)
    kept = kept.rename(columns={name: f"{name} (input)" for name in answers})
    return pd.concat([kept, pd.DataFrame(answers)], axis=1)
