from linsep.report.blocks import Verdict


def scope(verdict: Verdict) -> str:
    return verdict.scope
