"""The references that a paper cites: from references.bib, the catalogue, and the run itself."""

import re
from functools import cache
from pathlib import Path

from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from linsep.common.wording import capital
from linsep.config.schema import Algorithm, Data
from linsep.data.catalogue.entries import ENTRIES, PublishedData, catalogue_name
from linsep.plan.method import names_within
from linsep.report.render.latex import escape
from linsep.store.info import MethodInfo

_UCI = "UCI Machine Learning Repository"
_PAPERS_OF_SETS = {"ndc": "musicant1998", "transfusion": "yeh2009"}


@cache
def known_entries() -> dict[str, str]:
    """The BibTeX of each key in references.bib."""
    text = (Path(__file__).parent / "references.bib").read_text("utf-8")
    return {found[1]: found[0] for found in re.finditer(r"(?ms)^@\w+\{(\w+),.*?^\}", text)}


class Bibliography:
    """Each `cite` returns LaTeX, and adds the entries that it needs."""

    def __init__(self) -> None:
        self._entries = dict(known_entries())
        self._cited: dict[str, str] = {}
        self.unknown: list[str] = []  # keys that a user's method names, and that have no entry

    def cite(self, *keys: str) -> str:
        self.unknown += [key for key in keys if key not in (*self._entries, *self.unknown)]
        found = {key: self._entries[key] for key in keys if key in self._entries}
        self._cited |= found
        return f"~\\cite{{{','.join(found)}}}" if found else ""

    def cite_method(self, about: MethodInfo, entry: Algorithm) -> str:
        if about.params is not None:
            return self.cite(*about.references)
        # Earlier formats recorded none, and only a built-in method can be asked without harm.
        names = [entry.name, *names_within([entry.params, entry.grid])]
        classes = (algorithm_class(name) for name in dict.fromkeys(names) if name in ALGORITHMS)
        return self.cite(*(key for each in classes for key in getattr(each(), "references", ())))

    def cite_data(self, entry: Data) -> str:
        """Nothing for a user's own file."""
        if entry.path is not None:
            return ""
        if (name := catalogue_name(entry.name)) is None:
            number = int(str(entry.name).partition(":")[2])
            return self.cite(
                self._add(f"uci{number}", title=f"Data set {number}", howpublished=_UCI)
            )
        keys = [self._add_table(table)] if (table := ENTRIES[name].table) else []
        return self.cite(*keys, *filter(None, [_PAPERS_OF_SETS.get(name)]))

    def cite_linsep(self, version: str) -> str:
        title = "linsep: an experiment runner for separating-hyperplane classifiers"
        return self.cite(self._add("linsep", title=title, howpublished=f"Version {version}"))

    def _add_table(self, table: PublishedData) -> str:
        creators, *donors = re.split("[;,] via ", table.creators)
        return self._add(
            f"data-{table.name}",
            author="" if creators == "creators not found" else capital(creators),
            title=table.title,
            howpublished=f"{_UCI}, data set {table.uci}" if table.uci else "",
            note=f"Donated by {donors[0]}" if donors else "",
            doi=table.doi,
        )

    def _add(self, key: str, **fields: str) -> str:
        """Inner braces keep a style from recasing a title, or reading an institute as a person."""
        lines = [f"@misc{{{key},", *([] if fields.get("author") else [f"  key = {{{key}}},"])]
        for name, text in fields.items():
            if text:
                shown = f"{{{escape(text)}}}" if name in ("author", "title") else escape(text)
                lines.append(f"  {name} = {{{shown}}},")
        self._entries[key] = "\n".join([*lines, "}"])
        return key

    @property
    def untitled(self) -> list[str]:
        """The cited works whose title no source confirmed."""
        return [key for key, entry in self._cited.items() if "\n  title = " not in entry]

    def as_bibtex(self) -> str:
        return "\n\n".join(self._cited.values()) + "\n"
