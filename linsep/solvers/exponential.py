"""exp(−x) for kernel matrices. Without AVX-512, NumPy's exp takes one number at a time."""

import numpy as np

from linsep.solvers.compiled import compiled

# Values under exp(−36) ≈ 2e-16 are set to zero. They vanish beside a kernel's diagonal of 1, and
# their products are denormal numbers, which slow many processors a hundredfold.
NEGLIGIBLE_EXPONENT = 36.0

_LOG2_E = 1.4426950408889634
_LN2_HEAD, _LN2_TAIL = 0.6931471803691238, 1.9082149292705877e-10
# Adding this rounds to a whole number, and leaves that number's biased exponent in the low bits.
_ROUNDER = 1.5 * 2.0**52 + 1023


@compiled(fastmath={"contract"}, error_model="numpy")
def decay_in_place(values: np.ndarray, rate: float) -> None:
    """Replace each x ≥ 0 of a contiguous array by exp(−rate·x), to within rounding error."""
    flat = values.reshape(-1)
    for i in range(len(flat)):
        x = -rate * flat[i]
        # exp(x) = 2^k exp(r), with k whole and |r| ≤ ½ ln 2.
        rounded = x * _LOG2_E + _ROUNDER
        k = rounded - _ROUNDER
        r = x - k * _LN2_HEAD - k * _LN2_TAIL
        # The Padé approximant of degree 6 is exp(r) ≈ (even + odd) / (even − odd).
        square = r * r
        even = 665280.0 + square * (75600.0 + square * (840.0 + square))
        odd = r * (332640.0 + square * (10080.0 + square * 42.0))
        power = np.int64(np.float64(rounded).view(np.int64) << 52).view(np.float64)
        flat[i] = 0.0 if x < -NEGLIGIBLE_EXPONENT else (1 + 2 * odd / (even - odd)) * power
