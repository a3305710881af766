"""Opening the pickles of earlier releases, which name each class by the module that it was in.

An incremental model holds its learners, and those can be any of linsep's estimators.
"""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    "linsep.algorithms.denoised": "linsep.algorithms.steps.denoised",
    "linsep.algorithms.twin.pair_model": "linsep.algorithms.parts.pair_model",
    "linsep.algorithms.twin.svm": "linsep.algorithms.svm.svm",
    "linsep.algorithms.twin.tsvc": "linsep.algorithms.svm.tsvc",
    "linsep.solvers.noise_mixture": "linsep.solvers.denoise.noise_mixture",
    "linsep.solvers.row_denoiser": "linsep.solvers.denoise.row_denoiser",
}


class MovedClasses(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_MOVED[module.__name__])
