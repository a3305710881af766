"""What `linsep stats` says of a table of scores: as text, as JSON, and as a page."""

from dataclasses import dataclass
from math import isfinite
from pathlib import Path

from linsep.analysis.ranked_scores import RankedScores
from linsep.common.wording import counted, significant
from linsep.report.blocks import Table
from linsep.report.tables.cells import marked, rank_cells
from linsep.report.tables.rank_tests import friedman_table, pairs_table


@dataclass(frozen=True)
class TableStats:
    name: str
    sets: list[str]
    written: list[list[str]]
    ranked: RankedScores  # of the negated scores, if lower is better
    lower_is_better: bool
    notes: list[str]

    @property
    def lines(self) -> list[str]:
        """How the table was read, and which tests it is too small for."""
        ranked = self.ranked
        size = f"{counted(len(ranked.labels), 'method')} on {counted(len(self.sets), 'data set')}"
        lines = [f"{size}. {'Lower' if self.lower_is_better else 'Higher'} is better.", *self.notes]
        reasons = {"Friedman": ranked.why_no_friedman, "Wilcoxon": ranked.why_no_wilcoxon}
        lines += [f"{test}'s test is left out: {why}." for test, why in reasons.items() if why]
        if why := ranked.why_never_significant:
            lines.append(f"No pair can differ significantly: {why}.")
        return lines

    def _means(self) -> list[str]:
        means = self.ranked.mean_scores
        return marked(
            [significant(m, 4) for m in (-means if self.lower_is_better else means)], means
        )

    def tables(self) -> list[Table]:
        ranked = self.ranked
        rows = list(zip(ranked.labels, self._means(), rank_cells(ranked), strict=True))
        rows = [rows[method] for method in ranked.mean_ranks.argsort(kind="stable")]
        tables = [Table("ranks", "Mean ranks; 1 is best.", ["Method", "Mean", "Mean rank"], rows)]
        if ranked.friedman:
            tables.append(friedman_table([({}, ranked)], "Friedman's test on the ranks."))
        if pairs := [(dict[str, str](), pair) for pair in ranked.pairs_over_sets]:
            caption = "Mean differences over the sets, with 95% intervals."
            tables.append(pairs_table("pairs", pairs, caption, significant, ranked.alpha))
        return tables

    def as_json(self) -> dict[str, object]:
        ranked, test = self.ranked, self.ranked.friedman
        return {
            "ranks": dict(zip(ranked.labels, ranked.mean_ranks.tolist(), strict=True)),
            "friedman_p": test.chi2_p if test else None,
            "friedman_chi2": test.chi2 if test else None,
            "iman_davenport_p": test.f_p if test else None,
            "critical_difference": _finite(ranked.critical_difference),
            "datasets": self.sets,
            "lower_is_better": self.lower_is_better,
            "pairs": [
                {"method": pair.first, "against": pair.second, "lead": pair.difference.mean}
                | dict(zip(("wins", "ties", "losses"), pair.record, strict=True))
                | {"p": _finite(pair.p), "p_holm": _finite(pair.p_holm)}
                for pair in ranked.pairs_over_sets
            ],
            "notes": self.lines,
        }

    def write(self, folder: Path) -> None:
        from linsep.report.figures import rank_diagram  # matplotlib is slow to import
        from linsep.report.page import Page

        ranked = self.ranked
        with Page(self.name, folder) as page:
            page.bullets(self.lines)
            page.heading("Scores")
            rows = zip(self.sets, self.written, ranked.scores, strict=True)
            page.table(
                "scores",
                "The scores as they were read. Bold: best.",
                ["Data set", *ranked.labels],
                [[name, *marked(texts, scores)] for name, texts, scores in rows],
                [["Mean", *self._means()], ["Mean rank", *rank_cells(ranked)]],
            )
            page.heading("Statistics")
            if ranked.friedman:
                figure = rank_diagram.rank_diagram({"": ranked}, ranked.labels)
                page.figure("critical_difference", f"Mean ranks; {rank_diagram.KEY}", figure)
            for table in self.tables():
                page.add(table)


def _finite(number: float) -> float | None:
    return number if isfinite(number) else None
