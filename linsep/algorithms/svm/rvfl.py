"""The random vector functional link network."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from linsep.algorithms.estimator import fixed
from linsep.algorithms.parts.kernels import Kernel, check_memory
from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.pairwise import RandomFeatureClassifier
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.algorithms.svm.ridge import ridge_on_features


class RVFL(RandomFeatureClassifier):
    """The random vector functional link network, reconstructed from others' code.

    The features H are [1, x, g(xW + b)], with W uniform on [−1, 1] and b on [0, 0.1]. For the
    one-hot labels Y of all classes at once, the output weights B minimise::

        ½‖B‖² + ½C‖HB − Y‖²

    The largest output wins. With no hidden nodes it is linear ridge regression.

    References
    ----------
    Pao, Park and Sobajic (1994).

    Examples
    --------
    >>> RVFL().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    kernel: str = fixed("random")
    sigma: Any = fixed("scale")
    degree: int = fixed(1)
    coef0: float = fixed(0.0)

    solver_name = "Cholesky"
    references = ("pao1994",)
    reconstruction = (
        "RVFL is a reconstruction: its hidden layer and problem come from implementations by "
        "others, as the original paper was not available."
    )

    def _check_pair_size(self, rows: int, features: int) -> None:
        width = self._width(rows, features)
        check_memory(min(rows, width), width, 4, "Lower n_hidden.")

    def _margin_levels(self) -> tuple[tuple[float, ...], ...]:
        return ((),)

    def _fit_pair(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        """A pair's plane is the difference of two outputs, so the largest wins all its votes."""
        assert pair.whole is not None
        kernel, (negative, positive) = self._kernel(), pair.codes
        penalties = tuple(variant.C for variant in path)
        outputs = pair.whole.shared(_outputs, kernel, self._weight_of_class, penalties)
        planes = outputs[..., [positive]] - outputs[..., [negative]]
        return [PairModel(plane, None, kernel, pair.larger_class) for plane in planes]


def _outputs(
    data: TrainingSet, kernel: Kernel, of_class: tuple[float, ...], penalties: tuple[float, ...]
) -> np.ndarray:
    weights, one_hot = np.take(of_class, data.codes), np.eye(len(of_class))[data.codes]
    if data.weights is not None:
        weights *= data.weights[data.kept]
    return ridge_on_features(data.X[data.kept], kernel, one_hot, weights, penalties, False)
