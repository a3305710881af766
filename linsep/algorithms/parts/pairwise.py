"""What twin SVMs and their single-plane rivals share: input, labels, pairs, kernels and grids."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.constraints import Interval, StrOptions
from linsep.algorithms.contract import Predictions, Setting
from linsep.algorithms.parts.grid_session import GridSession
from linsep.algorithms.parts.kernels import (
    ACTIVATIONS,
    Gaussian,
    Kernel,
    Linear,
    Polynomial,
    RandomLayer,
)
from linsep.algorithms.parts.one_vs_one import winning_codes
from linsep.algorithms.parts.pair_model import PairModel, decision_values, keep_own_centres
from linsep.algorithms.parts.parameters import (
    COUNT,
    NOT_NEGATIVE,
    POSITIVE,
    parameter,
    powers_of_two,
    with_parameters,
)
from linsep.algorithms.parts.probability import Calibrated
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.algorithms.parts.width import VALID_WIDTHS, WIDTH_GRID
from linsep.solvers.linalg.threads import blas_threads_for

ClassWeight = str | dict[Any, float] | None
_KERNELS_WITH_A_WIDTH = ("rbf", "poly")
_KERNELS_KEPT_IN_A_SESSION = 16


@with_parameters
class PairwiseClassifier(Calibrated, ClassifierMixin, BaseEstimator):
    """Fits a `PairModel` to each pair of classes, and lets them vote.

    Parameters
    ----------
    C : the weight on the loss.
    kernel : "rbf", exp(−|x − x′|²/2σ²); "poly", (x·x′/2σ² + coef0)^degree; or "linear".
    sigma : σ. "scale" is √(features · variance / 2) over all training rows, and "2*scale" twice
        that. The number used is kept as `sigma_`.
    class_weight : "balanced", or a weight for each class, on its rows' loss.
    probability : whether `fit` also prepares `predict_proba`, which takes six more fits.
    """

    sigma: Any = parameter("scale", *VALID_WIDTHS, grid=WIDTH_GRID)
    C: float = parameter(1.0, POSITIVE, grid=powers_of_two(-7, 7))
    kernel: str = parameter("rbf", StrOptions({"linear", *_KERNELS_WITH_A_WIDTH}))
    class_weight: ClassWeight = parameter(None, StrOptions({"balanced"}), dict, None)
    degree: int = parameter(3, COUNT, kw_only=True)
    coef0: float = parameter(1.0, NOT_NEGATIVE, kw_only=True)

    # False if a row of weight 2 is not the same as that row given twice.
    weights_are_repeats: ClassVar[bool] = True
    _parameter_constraints: ClassVar[dict[str, list]]
    _grid_axes: ClassVar[dict[str, list]]

    def _fit_pair(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        """A model for each estimator in `path`, which differ from this one in C and C2 alone.

        They come in order of rising C. In each, `sigma` and `random_state` are numbers.
        """
        raise NotImplementedError

    def check_size(self, rows: int, features: int) -> None:
        """Raise ValueError if a fit of this size cannot be held in memory."""

    def default_grid(self) -> dict[str, list]:
        """The axes that the parameters declare, but for those that the kernel does not use."""
        names = set(self._get_param_names()) - self._idle_parameters()
        axes = {name: list(axis) for name, axis in self._grid_axes.items() if name in names}
        return dict(sorted(axes.items(), key=lambda axis: axis[0] != "sigma"))

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """`sample_weight` multiplies each row's loss. A row of weight zero is left out."""
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64, order="C")
        data = TrainingSet(X, y, sample_weight)
        settled = self._settled(data)
        variant = self._variant(settled)
        models = []
        for pair in data.pairs():
            models += variant._fit_path(pair, [variant])
        keep_own_centres(models, X)
        # A subclass may have noted something on itself while it solved.
        self.__dict__.update({name: v for name, v in vars(variant).items() if name not in settled})
        self.classes_, self.models_ = data.classes, models
        self.converged_ = all(model.converged for model in models)
        self._calibrate(X, y, data.weights)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """Positive for `classes_[1]`; with more than two classes, each one's votes."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return decision_values([self.models_], X, len(self.classes_))[0]

    def predict(self, X: Any) -> np.ndarray:
        codes = winning_codes(self.decision_function(X))
        return self.classes_[codes]

    def predict_grid(
        self, cells: Sequence[Setting], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """What `fit` and `predict` give for each cell, sharing all the work that cells can."""
        return GridSession(self, X, y, X_test, kernels_kept=1)(cells)

    def grid_session(self, X: np.ndarray, y: np.ndarray, X_test: np.ndarray) -> GridSession:
        """`predict_grid` as a function of the cells, which keeps shared work between calls."""
        return GridSession(self, X, y, X_test, _KERNELS_KEPT_IN_A_SESSION)

    def diagnostics(self) -> dict[str, Any]:
        return self.models_[0].diagnostics if len(self.models_) == 1 else {}

    @property
    def sigma_(self) -> float:
        """The σ that was used. Only the "rbf" and "poly" kernels have one."""
        check_is_fitted(self)
        return self.models_[0].kernel.sigma  # type: ignore[attr-defined]

    @property
    def support_(self) -> np.ndarray:
        """The places of the training rows that are support vectors of any plane."""
        check_is_fitted(self)
        supports = [model.support for model in self.models_ if model.support is not None]
        if not supports:
            raise AttributeError(f"This {type(self).__name__} has no support vectors")
        return np.unique(np.concatenate(supports))

    @property
    def coef_(self) -> np.ndarray:
        """A row of weights for each plane, pair of classes after pair. Linear models only."""
        check_is_fitted(self)
        if self.models_[0].kernel != Linear():
            raise AttributeError("coef_ exists only with kernel='linear'")
        return np.vstack([model.planes[1:].T for model in self.models_])

    @property
    def intercept_(self) -> np.ndarray:
        check_is_fitted(self)
        return np.concatenate([model.planes[0] for model in self.models_])

    def _fit_path(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        rows, features = pair.X.shape
        self.check_size(rows, features)
        with blas_threads_for(min(rows, features) if self._kernel().is_explicit else rows):
            return self._fit_pair(pair, path)

    def _kernel(self) -> Kernel:
        if self.kernel == "poly":
            return Polynomial(self.sigma, self.degree, self.coef0)
        return Gaussian(self.sigma) if self.kernel == "rbf" else Linear()

    def _class_weights(self, pair: TrainingPair) -> tuple[float, float]:
        """The negative class's, then the positive's."""
        of_classes = vars(self)["_weight_of_class"]
        return of_classes[pair.codes[0]], of_classes[pair.codes[1]]

    def _row_weights(self, pair: TrainingPair) -> np.ndarray:
        """Each row's class weight times its sample weight."""
        negative, positive = self._class_weights(pair)
        weights = np.where(pair.positive, positive, negative)
        return weights if pair.sample_weight is None else weights * pair.sample_weight

    def _idle_parameters(self) -> set[str]:
        return set() if self.kernel in _KERNELS_WITH_A_WIDTH else {"sigma"}

    def _settled(self, data: TrainingSet) -> dict[str, Any]:
        """The values that depend on the training rows or on chance, as numbers."""
        settled: dict[str, Any] = {"_weight_of_class": data.class_weights(self.class_weight)}
        if self.kernel in _KERNELS_WITH_A_WIDTH:
            settled["sigma"] = data.width(self.sigma)
        if not isinstance(seed := getattr(self, "random_state", 0), Integral):
            settled["random_state"] = int(check_random_state(seed).randint(2**31 - 1))
        return settled

    def _variant(self, values: Setting) -> Self:
        variant = object.__new__(type(self))
        variant.__dict__ = {**vars(self), **values}
        return variant


@with_parameters
class RandomFeatureClassifier(PairwiseClassifier):
    """Adds `kernel="random"`: a linear model on each row and a random hidden layer's outputs.

    Parameters
    ----------
    n_hidden : the layer's nodes.
    activation : "sigmoid", "sine", "relu" or "tanh".
    random_state : draws the layer's weights.
    """

    kernel: str = parameter("rbf", StrOptions({"linear", "random", *_KERNELS_WITH_A_WIDTH}))
    random_state: Any = parameter(0, "random_state")
    n_hidden: int = parameter(
        100, Interval(Integral, 0, None, closed="left"), grid=[0, *range(3, 204, 20)], kw_only=True
    )
    activation: str = parameter("sigmoid", StrOptions(set(ACTIVATIONS)), kw_only=True)

    def _kernel(self) -> Kernel:
        if self.kernel == "random":
            return RandomLayer(self.n_hidden, self.activation, self.random_state)
        return super()._kernel()

    def _idle_parameters(self) -> set[str]:
        return super()._idle_parameters() | (set() if self.kernel == "random" else {"n_hidden"})
