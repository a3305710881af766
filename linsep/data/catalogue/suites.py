from linsep.data.catalogue.entries import expand_suite  # noqa: F401
