"""The Learn++ family of incremental ensembles."""
