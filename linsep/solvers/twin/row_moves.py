"""ULSTSVM's update of one row: min |r + MΔ|² over |Δ| ≤ δ, where M has two rows.

Δ = −Mᵀ(MMᵀ + λI)⁻¹r, with λ = 0 if that is short enough, and otherwise the λ that gives |Δ| = δ.
"""

import numpy as np

from linsep.compiled import compiled

# Directions whose sine is smaller count as parallel.
_PARALLEL = 1e-7


@compiled(error_model="numpy")
def best_moves(slopes: np.ndarray, residuals: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Each row's Δ, from its M in `slopes` (or the only M given), its r and its δ."""
    width = slopes.shape[2]
    moves = np.zeros((len(radii), width))
    # The rows of UᵀM, where U holds the eigenvectors of MMᵀ. They are orthogonal.
    major, minor = np.empty(width), np.empty(width)
    cosine = sine = large = small = 0.0
    for i in range(len(radii)):
        if i < len(slopes):
            first, second = slopes[i, 0], slopes[i, 1]
            across = excess = 0.0
            for j in range(width):
                across += 2 * first[j] * second[j]
                excess += first[j] ** 2 - second[j] ** 2
            angle = np.arctan2(across, excess) / 2
            cosine, sine = np.cos(angle), np.sin(angle)
            large = small = 0.0
            for j in range(width):
                major[j] = cosine * first[j] + sine * second[j]
                minor[j] = cosine * second[j] - sine * first[j]
                large += major[j] ** 2
                small += minor[j] ** 2
        if radii[i] == 0 or large < 1e-100:
            continue
        along_major = cosine * residuals[i, 0] + sine * residuals[i, 1]
        along_minor = cosine * residuals[i, 1] - sine * residuals[i, 0]
        if small > _PARALLEL**2 * large:
            a, b = _coefficients(large, small, along_major, along_minor, radii[i])
        else:
            a, b = _coefficients(large, large, along_major, 0.0, radii[i])
        for j in range(width):
            moves[i, j] = -(a * major[j] + b * minor[j])
    return moves


@compiled(error_model="numpy")
def _coefficients(
    large: float, small: float, first: float, second: float, radius: float
) -> tuple[float, float]:
    """Newton's method on 1/|Δ(λ)| = 1/δ, which rises steadily to the root."""
    damping = a = b = 0.0
    for _ in range(60):
        a, b = first / (large + damping), second / (small + damping)
        major_square, minor_square = large * a * a, small * b * b
        excess = np.sqrt(major_square + minor_square) / radius - 1
        if excess <= 1e-12:
            break
        slope = major_square / (large + damping) + minor_square / (small + damping)
        damping += excess * (major_square + minor_square) / slope
    return a, b
