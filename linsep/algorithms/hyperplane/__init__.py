"""Perceptrons and Vapnik's hyperplanes."""
