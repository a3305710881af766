"""Folds, predictions and scores that go to other programs, or come from them."""
