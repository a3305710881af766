"""Quadratic programmes with bounds."""
