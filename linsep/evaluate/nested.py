from linsep.evaluate.cross_validation import Nested  # noqa: F401
