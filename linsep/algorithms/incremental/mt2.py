"""Learn++.MT2 (Muhlbaier, Topalis and Polikar, 2004)."""

import numpy as np

from linsep.algorithms.incremental.loop import BoostedEnsemble
from linsep.algorithms.incremental.votes import Hypothesis


class LearnPPMT2(BoostedEnsemble):
    """Learn++.MT2, for unequal batches: a vote for a class counts by how much of it the voter saw.

    A vote for c weighs (1 − 2ε) n_c / N_c, where n_c counts the class in the learner's training
    rows and N_c in all batches so far. These are the weights of Learn++.UDNC, which borrows from
    MT2. As MT2's own paper was not available, this is a reconstruction.

    References
    ----------
    Muhlbaier, Topalis and Polikar (2004).

    Examples
    --------
    >>> model = LearnPPMT2(random_state=0).partial_fit([[0], [1], [8], [9]], list("aabb"))
    >>> model.predict([[0], [9]]).tolist()
    ['a', 'b']
    """

    references = ("muhlbaier2004mt2",)
    reconstruction = "Learn++.MT2 takes its weights from the later paper on .UDNC."
    _consults_old_batches = True

    def _per_class(self, classes: np.ndarray, counts: np.ndarray) -> np.ndarray:
        return np.bincount(self._codes(classes), counts, minlength=len(self.classes_))

    def _share_of_all_seen(self, classes: np.ndarray, counts: np.ndarray) -> np.ndarray:
        seen = self._per_class(
            np.concatenate([log.classes for log in self.batch_log_]),
            np.concatenate([log.counts for log in self.batch_log_]),
        )
        return self._per_class(classes, counts) / np.maximum(seen, 1)

    def _class_weights(self, hypothesis: Hypothesis) -> np.ndarray:
        shares = self._share_of_all_seen(hypothesis.classes, hypothesis.counts)
        return (1 - 2 * hypothesis.error) * shares

    def _weight(self, hypothesis: Hypothesis, X: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        return self._class_weights(hypothesis)[predicted]
