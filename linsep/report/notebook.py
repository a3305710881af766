"""The name by which the store still asks for a summary."""

from linsep.report.summary import html_summary

__all__ = ["html_summary"]
