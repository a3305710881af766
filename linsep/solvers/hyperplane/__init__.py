"""Searches for one separating plane."""
