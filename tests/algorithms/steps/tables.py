import numpy as np

MEAN = np.array([1.0, -2.0, 0.5])
COVARIANCE = np.array([[1.0, 0.6, 0.3], [0.6, 1.0, -0.2], [0.3, -0.2, 1.0]])
NOISE_VARIANCE = np.array([4.0, 1.0, 2.0])


def gaussian_table(rows, share=0.4, decimals=None, seed=1):
    """Clean rows, the same with noise, and which have it."""
    draws = np.random.default_rng(seed)
    clean = draws.multivariate_normal(MEAN, COVARIANCE, rows)
    if decimals is not None:
        clean = clean.round(decimals)
    noisy = np.arange(rows) < share * rows
    noise = draws.normal(size=clean.shape) * np.sqrt(NOISE_VARIANCE)
    return clean, clean + noisy[:, None] * noise, noisy
