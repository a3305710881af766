from linsep.report.tables.headline import headline_tables

__all__ = ["headline_tables"]
