"""The intuitionistic fuzzy twin SVM."""

from sklearn.utils import Tags

from linsep.algorithms.parts.intuitionistic import IntuitionisticScores
from linsep.algorithms.twin.parts import Hinge, Parts
from linsep.algorithms.twin.tbsvm import TBSVM


class IFTSVM(TBSVM):
    """The intuitionistic fuzzy twin SVM, reconstructed from a later paper and others' code.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½‖Ez‖² + C Σ s_j max(0, 1 + F_j z) + ½ridge‖z‖²

    That is `TBSVM` with a score s from 0 to 1 on each row's loss. The score falls with the row's
    distance from its class's mean, and with the other class's share of the rows around it: see
    `IntuitionisticScores`. A class whose scores are all 0 is left unweighted.

    References
    ----------
    Rezvani, Wang and Pourpanah (2019).

    Examples
    --------
    >>> X, y = [[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1]
    >>> IFTSVM().fit(X, y).predict([[0.5], [7.5]]).tolist()
    [0, 1]
    """

    solver_name = TBSVM.solver_name
    references = ("rezvani2019",)
    reconstruction = (
        "IFTSVM is a reconstruction: its problem and its scores come from a later paper and code "
        "by others, as the original paper was not available."
    )
    rotation_invariant = True

    def parts(self) -> Parts:
        return Parts(Hinge(), other_weights=IntuitionisticScores(self._kernel()))

    def __sklearn_tags__(self) -> Tags:
        # scikit-learn expects a huge class weight to win nearly every row of pure noise. There
        # most scores are 0, and no class weight brings those rows back.
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
