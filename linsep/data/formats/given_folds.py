from linsep.data.formats.joining import fold_sets

__all__ = ["fold_sets"]
