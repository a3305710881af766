"""The data sets that have names: embedded, downloaded or generated."""
