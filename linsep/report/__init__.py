"""From stored scores to statistics, verdicts, tables, figures and pages."""
