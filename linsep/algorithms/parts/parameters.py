"""These now live in `linsep.algorithms.estimator`."""

from linsep.algorithms.estimator import parameter, with_parameters

__all__ = ["parameter", "with_parameters"]
