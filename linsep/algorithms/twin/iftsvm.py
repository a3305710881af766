"""The intuitionistic fuzzy twin SVM."""

from typing import ClassVar

from sklearn.utils import Tags

from linsep.algorithms.parts.intuitionistic import IntuitionisticScores
from linsep.algorithms.twin.parts import Hinge, Parts
from linsep.algorithms.twin.tbsvm import TBSVM


class IFTSVM(TBSVM):
    """The intuitionistic fuzzy twin SVM (Rezvani, Wang and Pourpanah 2019), reconstructed.

    It is `TBSVM` with each row's hinge loss multiplied by a score from 0 to 1. The score falls
    with the row's distance from its class's mean, and with the other class's share of the rows
    around it: see `IntuitionisticScores`. A class whose scores are all 0 is left unweighted.

    >>> X, y = [[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1]
    >>> IFTSVM().fit(X, y).predict([[0.5], [7.5]]).tolist()
    [0, 1]
    """

    reconstruction = (
        "IFTSVM is a reconstruction: its problem and its scores come from a later paper and code "
        "by others, as the original paper was not available."
    )
    rotation_invariant: ClassVar[bool] = True

    def parts(self) -> Parts:
        return Parts(Hinge(), other_weights=IntuitionisticScores(self._kernel()))

    def __sklearn_tags__(self) -> Tags:
        # scikit-learn expects a huge class weight to win nearly every row of pure noise. There
        # most scores are 0, and no class weight brings those rows back.
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
