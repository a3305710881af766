"""Rebuilds the data sets that are embedded in the package."""
