"""The names and codes that exported folds, and the predictions made on them, have in common."""

import numpy as np

from linsep.data.prepare.noise import Noise
from linsep.plan.plan import Plan
from linsep.report.file_names import FileNames


def dataset_stems(names: list[str]) -> dict[str, str]:
    stems = FileNames()
    return {name: stems.take(name) for name in names}


def noise_stems(plan: Plan) -> dict[Noise, str]:
    """All settings with a share of 0 are the same clean data."""
    stems = FileNames("clean")
    return {
        noise: stems.take(_noise_words(noise)) if noise.share else "clean"
        for noise in plan.config.noise_settings()
    }


def _noise_words(noise: Noise) -> str:
    words = [noise.kind, noise.class_shares_text or f"{100 * noise.share:g}"]
    words += [f"scale {noise.scale:g}"] if noise.scale != 1 else []
    words += [key for key in ("rounded", "on_test") if getattr(noise, key)]
    return " ".join(words)


def fold_stem(noise_stem: str, repeat: int, fold: int) -> str:
    return f"{noise_stem}_repeat{repeat}_fold{fold}"


def y_values(n_classes: int) -> np.ndarray:
    """By class code. Two classes are −1 and +1, as the field's MATLAB code expects."""
    return np.array([-1, 1]) if n_classes == 2 else np.arange(1, n_classes + 1)
