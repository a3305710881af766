"""Steps in front of a classifier."""
