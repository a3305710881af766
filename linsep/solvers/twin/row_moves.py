"""ULSTSVM's update of one row: min |r + MΔ|² over |Δ| ≤ δ, where M has two rows.

Δ = −Mᵀ(MMᵀ + λI)⁻¹r, with λ = 0 if that is short enough, and otherwise the λ that gives |Δ| = δ.
"""

import numpy as np

from linsep.solvers.compiled import compiled

# Directions whose sine is smaller count as parallel.
_PARALLEL = 1e-7


@compiled(error_model="numpy")
def row_moves(
    slopes: np.ndarray, residuals: np.ndarray, radii: np.ndarray, is_full_step: bool
) -> np.ndarray:
    """Each Δ, as fits × coordinates × rows, from `residuals` as fits × 2 × rows.

    `slopes` is fits × rows × 2 × coordinates, where one row's M may serve for all. A full step is
    all of δ along −Mᵀr.
    """
    fits, distinct, _, width = slopes.shape
    moves = np.zeros((fits, width, len(radii)))
    major, minor = np.empty(width), np.empty(width)
    cosine = sine = large = small = 0.0
    for fit in range(fits):
        for i in range(len(radii)):
            if i < distinct:
                cosine, sine, large, small = _turn(slopes[fit, i], major, minor)
            if radii[i] == 0 or large < 1e-100:
                continue
            a = cosine * residuals[fit, 0, i] + sine * residuals[fit, 1, i]
            b = cosine * residuals[fit, 1, i] - sine * residuals[fit, 0, i]
            if is_full_step:
                length = np.sqrt(large * a * a + small * b * b)
                scale = radii[i] / length if length > 0 else 0.0
                a, b = scale * a, scale * b
            elif small > _PARALLEL**2 * large:
                a, b = _coefficients(large, small, a, b, radii[i])
            else:
                a, b = _coefficients(large, large, a, 0.0, radii[i])
            for j in range(width):
                moves[fit, j, i] = -(a * major[j] + b * minor[j])
    return moves


@compiled(error_model="numpy")
def _turn(M: np.ndarray, major: np.ndarray, minor: np.ndarray) -> tuple[float, float, float, float]:
    """Fill in the orthogonal rows of UᵀM, where the rotation U holds the eigenvectors of MMᵀ.

    Returns U's cosine and sine, and those rows' squared lengths.
    """
    across = excess = large = small = 0.0
    for j in range(len(major)):
        across += 2 * M[0, j] * M[1, j]
        excess += M[0, j] ** 2 - M[1, j] ** 2
    angle = np.arctan2(across, excess) / 2
    cosine, sine = np.cos(angle), np.sin(angle)
    for j in range(len(major)):
        major[j] = cosine * M[0, j] + sine * M[1, j]
        minor[j] = cosine * M[1, j] - sine * M[0, j]
        large += major[j] ** 2
        small += minor[j] ** 2
    return cosine, sine, large, small


@compiled(error_model="numpy")
def _coefficients(
    large: float, small: float, first: float, second: float, radius: float
) -> tuple[float, float]:
    """Newton's method on 1/|Δ(λ)| = 1/δ, which rises steadily to the root."""
    # Either coordinate alone would need this much, so the root lies no lower.
    damping = max(
        abs(first) * np.sqrt(large) / radius - large,
        abs(second) * np.sqrt(small) / radius - small,
        0.0,
    )
    a = b = 0.0
    for _ in range(60):
        by_large, by_small = 1 / (large + damping), 1 / (small + damping)
        a, b = first * by_large, second * by_small
        major_square, minor_square = large * a * a, small * b * b
        excess = np.sqrt(major_square + minor_square) / radius - 1
        if excess <= 1e-12:
            break
        slope = major_square * by_large + minor_square * by_small
        damping += excess * (major_square + minor_square) / slope
    return a, b
