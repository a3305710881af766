"""What the author of a variant meets: each likely slip is harmless, or is refused by name."""

import re
from dataclasses import dataclass
from inspect import signature
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import BaseEstimator

from linsep import (
    IFTSVM,
    LSTSVM,
    POSITIVE,
    TWSVM,
    Hinge,
    Parts,
    Pinball,
    Square,
    TwinClassifier,
    check_estimator,
    parameter,
    with_parameters,
)
from linsep.algorithms.constraints import check_parameters
from linsep.algorithms.contract import predictions_of
from tests.algorithms.twin.samples import assert_grid_matches_fit, overlapping

X, y = overlapping(40)


def variant(**body):
    return type("Mine", (TwinClassifier,), body)


@pytest.mark.parametrize("decorate", [with_parameters, lambda cls: cls])
def test_a_parameter_needs_no_decorator_and_no_annotation(decorate):
    @decorate
    class Mine(TWSVM):
        """My method."""

        bare = parameter(1.0, POSITIVE, grid=[1, 2], doc="Without an annotation.")
        plain: float = 2.0
        kernel = "linear"
        rotation_invariant: bool = True
        _note: str = ""

    new = set(signature(Mine).parameters) - set(signature(TWSVM).parameters)
    assert new == {"bare", "plain"}
    assert (Mine(bare=3).bare, Mine().kernel, Mine.rotation_invariant) == (3, "linear", True)
    assert list(Mine().default_grid()) == ["C", "bare"]
    assert "Without an annotation. Default grid: 1, 2." in Mine.__doc__
    with pytest.raises(ValueError, match="'kernel' parameter of Mine"):
        Mine(kernel="round").fit(X, y)


def test_a_plain_estimator_or_mixin_needs_no_decorator_either():
    class Mixin:
        width = parameter(2.0, POSITIVE, grid=[1, 2])

    class Mixed(Mixin, TWSVM):
        pass

    @with_parameters
    class Decorated(BaseEstimator):
        width = parameter(2.0, POSITIVE)

    class Plain(BaseEstimator):
        width = parameter(2.0, POSITIVE)
        height: int = 1

    assert (Mixed().width, Mixed(C=2, width=3).default_grid()["width"]) == (2.0, [1, 2])
    assert Plain(width=3).get_params() == {"width": 3, "height": 1}
    for method in (Mixed, Decorated, Plain):
        with pytest.raises(ValueError, match="'width' parameter"):
            check_parameters(method(width=0))


def test_a_subclass_does_not_claim_its_parents_solver_origin_or_reconstruction():
    class Mine(IFTSVM):
        pass

    assert all([IFTSVM.solver_name, IFTSVM.reconstruction, IFTSVM.references])
    assert (Mine.solver_name, Mine.reconstruction, Mine.references) == (None, None, ())


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda: {"tau": parameter(0.5, [0.1, 0.5])}, r"not a rule. Give .* grid="),
        (lambda: {"tau": parameter(0.5, grid=0.1)}, r"grid=\[0.1\]"),
        (lambda: {"tau": parameter(POSITIVE)}, "the default first"),
        (lambda: {"tau": (parameter(0.5),)}, "Delete the comma after Mine's `tau"),
        (lambda: {"parts": Parts(Hinge())}, "must be a method"),
        (lambda: {"references": "me2020"}, r"references = \('me2020',\)"),
        (lambda: {"reconstruction": True}, "is a sentence"),
        (lambda: {"score": parameter(0.5)}, "inherits a `score`"),
        (lambda: {"sizes": parameter([1, 2])}, "Use a tuple"),
        (lambda: {"tau": parameter(0.5), "__init__": lambda self, C=1: None}, "Delete that"),
    ],
)
def test_a_bad_declaration_is_named_where_it_stands(body, message):
    with pytest.raises(TypeError, match=message):
        variant(**body())


@dataclass
class NotFrozen:
    def __call__(self, pair):
        return np.ones(len(pair.X))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (lambda: None, r"must return Parts\(...\), not None"),
        (lambda: Parts(), "needs solve_plane"),
        (lambda: Parts(Hinge), "is the class Hinge. Write Hinge"),
        (lambda: Parts("hinge"), "needs a method solve"),
        (lambda: Parts(Hinge(), other_weights=np.ones(40)), "must be a function"),
        (lambda: Parts(Hinge(), other_weights=NotFrozen()), r"frozen=True\) above NotFrozen"),
        (lambda: Parts(Hinge(), other_weights=NearTheMedian([1])), "tuples in place of lists"),
        (lambda: Parts(Hinge(), own_weights=lambda pair: np.ones(3)), r"40 rows.*shape \(3,\)"),
        (lambda: Parts(Hinge(), own_weights=lambda pair: np.ones(99)), r"40 rows.*shape \(99,\)"),
        (lambda: Parts(Hinge(), own_weights=lambda pair: pair.members), "not a list of length 2"),
        (lambda: Parts(Hinge(), own_weights=lambda pair: None), "40 rows of pair.X, not None"),
        (lambda: Parts(Hinge(), own_weights=lambda pair: pair.X[:, 0]), "0 or more.*from -"),
        (lambda: Parts(Hinge(), own_weights=lambda pair: np.full(40, np.nan)), "from nan"),
        (lambda: Parts(Hinge(), lambda pair: np.ones(40)), "`rows` must return pair.summarised"),
        (lambda: Parts(Hinge(), lambda p: p.summarised(p.X[:9], p.positive)), "its 9 rows"),
        (lambda: Parts(Hinge(), lambda p: p.summarised(p.X, [1] * 40)), "row of each class"),
    ],
)
def test_a_bad_part_is_named(parts, message):
    with pytest.raises((TypeError, ValueError, NotImplementedError), match=message):
        variant(parts=lambda self: parts())().fit(X, y)


@pytest.mark.parametrize(("plane", "message"), [(None, "returned None"), ([0, 1], "41 numbers")])
def test_a_bad_plane_is_named(plane, message):
    with pytest.raises((TypeError, ValueError), match=message):
        variant(solve_plane=lambda self, problem, C: plane)().fit(X, y)


def with_own_weight(problem, weight):
    problem.own_weight = weight
    return problem


@pytest.mark.parametrize(
    ("solve", "message"),
    [
        (lambda p: p.solve_dual(np.ones(40)), r"`upper` .* of problem.other, not .* \(40,\)"),
        (lambda p: p.solve_dual(1, margin=np.nan), "`margin` .* from nan"),
        (lambda p: p.solve_squares(np.ones(40)), r"`weight` .* of problem.other"),
        (lambda p: p.solve_squares(-1.0), "`weight` .* 0 or more"),
        (lambda p: with_own_weight(p, np.ones(40)).solve_dual(1), "`own_weight` .* problem.own"),
    ],
)
def test_bad_weights_in_a_solver_are_named(solve, message):
    with pytest.raises(ValueError, match=message):
        variant(solve_plane=lambda self, problem, C: solve(problem))().fit(X, y)


@pytest.mark.parametrize(
    "body",
    [
        {"solve_plane": lambda self, problem, C: problem.solve_dual(self.C)},
        {"parts": lambda self: Parts(Pinball(1 / (1 + self.C)))},
        {
            "parts": lambda self: Parts(Square()),
            "fit": lambda self, X, y: TwinClassifier.fit(self, X[:30], y[:30]),
        },
    ],
    ids=["self.C in solve_plane", "self.C in parts", "its own fit"],
)
def test_shared_work_never_bypasses_the_authors_code(body):
    assert_grid_matches_fit(variant(**body)(), [{"C": 0.01}, {"C": 1}, {"C": 50}], X, y, X)


def test_a_predict_of_its_own_is_never_replaced_by_the_scores():
    contrary = type("Mine", (LSTSVM,), {"predict": lambda self, X: 1 - LSTSVM.predict(self, X)})
    expected = 1 - predictions_of(LSTSVM().fit(X, y), X).labels
    assert (predictions_of(contrary().fit(X, y), X).labels == expected).all()
    assert (contrary().predict_grid([{}], X, y, X)[0].labels == expected).all()


@dataclass(frozen=True)
class Halving:
    """Reports two steps for one plane, and three for the other."""

    def solve(self, problem, C):
        best = problem.solve_squares(C * problem.other_weight)
        for step in range(2 + problem.side):
            problem.report_objective(0.5**step)
        return best


@pytest.mark.parametrize(("classes", "pairs"), [(2, 1), (3, 3)])
def test_a_loss_reports_its_objective_and_a_plane_that_has_stopped_keeps_its_last(classes, pairs):
    model = variant(parts=lambda self: Parts(Halving()))().fit(*overlapping(classes=classes))
    assert model.diagnostics() == {"objective_by_round": [2 * pairs, pairs, 0.75 * pairs]}
    assert LSTSVM().fit(X, y).diagnostics() == {}


@dataclass(frozen=True)
class NearTheMedian:
    width: float

    def __call__(self, pair):
        return np.exp(-np.linalg.norm(pair.X - np.median(pair.X, axis=0), axis=1) / self.width)


class Sound(TwinClassifier):
    rotation_invariant = True
    width: float = parameter(9.0, POSITIVE, grid=[3, 9])

    def parts(self):
        return Parts(Pinball(0.1), other_weights=NearTheMedian(self.width))


class Faulty(LSTSVM):
    rotation_invariant = True
    share: float = parameter(0.5, POSITIVE, grid=[0, 0.5])

    def solve_plane(self, problem, C):
        plane = super().solve_plane(problem, C)
        plane[1] *= self.share
        return plane


def test_check_estimator_passes_a_sound_variant_and_names_each_fault_of_another():
    check_estimator(Sound)
    with pytest.raises(AssertionError) as raised:
        check_estimator(Faulty, weights_are_repeats=True)
    for fault in ("its default grid: The 'share' parameter", "rotation_invariant: its scores"):
        assert fault in str(raised.value)


def test_the_manuals_examples_run():
    page = Path(__file__).parents[2] / "docs" / "twin-svms.md"
    names = {"__name__": __name__}
    for example in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    assert names["MedianTSVM"](sigma=0.5).fit(names["X"], names["y"]).converged_
    objectives = names["ReweightedTSVM"]().fit(X, y).diagnostics()["objective_by_round"]
    assert len(objectives) == 10
    assert (np.diff(objectives) < 0).all()
