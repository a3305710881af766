"""Every public class and function has a docstring that is true to its signature."""

import doctest
import inspect
import re
import sys

import pytest
from numpydoc.docscrape import NumpyDocString

import linsep
from linsep.algorithms.parts.granular_balls import GranularBalls
from linsep.algorithms.parts.intuitionistic import IntuitionisticScores
from linsep.algorithms.parts.neighbour_weights import Frontier, Links, SquaredDensity
from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from linsep.algorithms.twin.bounded_loss import Bounded
from linsep.algorithms.twin.problem import PlaneProblem

EXPORTED = [each for name in linsep.__all__ if callable(each := getattr(linsep, name))]
IN_THE_MANUAL = [Bounded, Frontier, GranularBalls, IntuitionisticScores, Links, SquaredDensity]
METHODS = list(map(algorithm_class, ALGORITHMS))
WITHOUT_A_PAPER = {"TanhNetwork", "Retrained", "NewestBatch"}


def sections(public):
    assert public.__doc__, "it has no docstring of its own"
    return NumpyDocString(inspect.cleandoc(public.__doc__))


def arguments(public):
    is_plain_exception = inspect.isclass(public) and not inspect.isfunction(public.__init__)
    return [] if is_plain_exception else list(inspect.signature(public).parameters)


@pytest.mark.parametrize("public", [*EXPORTED, *IN_THE_MANUAL, PlaneProblem])
def test_documents_each_parameter_of_its_signature_and_no_other(public):
    entries = sections(public)["Parameters"]
    names = [name.strip(" *") for entry in entries for name in entry.name.split(",")]
    assert names == arguments(public)
    assert [
        entry.name for entry in entries if not re.match(r"(?!Default grid)\S", "".join(entry.desc))
    ] == []


@pytest.mark.parametrize("public", [each for each in EXPORTED if ".algorithms." in each.__module__])
def test_has_an_example_that_runs(public):
    names = dict(vars(sys.modules[public.__module__]))
    text = "\n".join(sections(public)["Examples"])
    example = doctest.DocTestParser().get_doctest(text, names, public.__name__, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("method", [m for m in METHODS if m.__name__ not in WITHOUT_A_PAPER])
def test_names_its_origin_in_its_docstring_and_as_keys(method):
    cited, keys = " ".join(sections(method)["References"]).lower(), method().references
    authors = [re.fullmatch(r"([a-z]+)\d{4}\w*", key)[1] for key in keys]
    assert authors
    assert [author for author in authors if author not in cited] == []
