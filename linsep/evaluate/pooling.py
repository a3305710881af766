from linsep.evaluate.scoring import pooled  # noqa: F401
