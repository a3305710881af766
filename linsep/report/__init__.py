"""Stored scores in; statistics, verdicts, tables, figures and pages out. Nothing is fitted."""
