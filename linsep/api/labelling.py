"""A winner's labels for new rows, as the table that `linsep predict` writes."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

import pandas as pd

from linsep.algorithms.contract import predictions_of
from linsep.api.data_locations import cached_note
from linsep.api.winner import Winner
from linsep.common.atomic import write_atomically
from linsep.common.errors import InputError
from linsep.store.csv_text import write_csv


def label_rows(winner: Winner, rows: pd.DataFrame) -> pd.DataFrame:
    """The other columns of `rows`, such as IDs, then `predicted` and the scores."""
    dataset = winner.planned.dataset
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


def refuse_other_file(out: Path, rows: Path) -> None:
    """Before the work of refitting, refuse an `out` that cannot be a table of labels."""
    if out.is_file() and out.samefile(rows):
        raise InputError(f"--out {out}: this would overwrite an input. Name a new file.")
    if out.is_file() and out.stat().st_size:
        with out.open("rb") as file:
            if b"predicted" not in file.readline():
                raise _not_ours(out)


def save_labels(labelled: pd.DataFrame, out: Path) -> None:
    """Replaces only an empty file, the same labels, or unedited labels that linsep wrote."""
    with tempfile.TemporaryDirectory() as folder:
        write_csv(labelled, Path(folder, "labels.csv"))
        content = Path(folder, "labels.csv").read_bytes()
    earlier = out.read_bytes() if out.is_file() else b""
    if earlier not in (b"", content) and not _receipt(earlier).exists():
        raise _not_ours(out)
    if out.exists() and not out.is_file():  # such as /dev/null or a named pipe
        out.write_bytes(content)
    else:
        write_atomically(out.resolve(), content)
    with suppress(OSError):  # without it, the next command asks for another name
        write_atomically(_receipt(content), b"")


def _receipt(content: bytes) -> Path:
    return cached_note(hashlib.sha256(content).hexdigest(), "predicted")


def _not_ours(out: Path) -> InputError:
    return InputError(
        f"--out {out}: this would overwrite an input or other file that linsep did not write, or"
        " labels that were edited since. Name a new file, or delete this one."
    )
