"""Least squares SVMs over many kernels and ridges, averaged by their evidence."""
