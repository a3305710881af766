"""Intervals, rank tests, verdicts and comparisons: numbers in, numbers out."""
