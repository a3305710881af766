"""Kernel ridge regression with its evidence and its leave-one-out fits, and their calibration."""
