"""Doing one task, by its protocol: folds, the search, fitting and scoring."""
