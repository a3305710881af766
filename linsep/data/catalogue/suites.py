"""`suite:NAME`: several catalogue sets under one name."""

from typing import TypeVar

from linsep.common.errors import InputError, suggest
from linsep.data.catalogue.entries import SUITES, catalogue_name
from linsep.data.spec import DataSpec

Spec = TypeVar("Spec", bound=DataSpec)


def expand_suite(spec: Spec) -> list[Spec] | None:
    """One spec for each set of the suite that `spec` names; None if it names no suite.

    The sets are named as in `suite:binary/heart`, so that no file or folder is taken for one.
    """
    text = str(spec.name).lower()
    if spec.path is not None or not text.startswith("suite:") or catalogue_name(text):
        return None
    suite, slash, member = text.removeprefix("suite:").strip().partition("/")
    if suite not in SUITES:
        hint = suggest(f"suite:{suite}", (f"suite:{known}" for known in SUITES))
        raise InputError(f"There is no suite '{suite}'. {hint}")
    if slash:
        raise InputError(f"suite:{suite} has no set '{member}'. {suggest(member, SUITES[suite])}")
    prefix = f"{spec.title} " if spec.title else ""
    return [
        spec.model_copy(update={"name": f"suite:{suite}/{name}", "title": prefix + name})
        for name in SUITES[suite]
    ]
