from linsep.report.blocks import Verdict, Verdicts

__all__ = ["Verdict", "Verdicts"]
