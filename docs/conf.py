"""The site's source is the whole checkout, so that links work there as they do in the files."""

import inspect
from importlib import metadata
from typing import Any

import linsep

project = "linsep"
release = metadata.version("linsep")
root_doc = "docs/index"
include_patterns = ["README.md", "CHANGELOG.md", "docs/**", "results/README.md", "results/*/*.md"]
extensions = ["myst_parser", "sphinx.ext.autodoc", "numpydoc"]
html_theme = "furo"
html_title = "linsep"
html_copy_source = html_show_copyright = False
default_role = "literal"
myst_heading_anchors = 4
autodoc_typehints = "none"
numpydoc_show_class_members = False
suppress_warnings = ["toc.not_included"]  # an experiment is reached from the index of results

_PARTS = [
    "algorithms.twin.problem.PlaneProblem",
    "algorithms.twin.bounded_loss.Bounded",
    "algorithms.parts.granular_balls.GranularBalls",
    "algorithms.parts.intuitionistic.IntuitionisticScores",
    "algorithms.parts.neighbour_weights.Links",
    "algorithms.parts.neighbour_weights.Frontier",
    "algorithms.parts.neighbour_weights.SquaredDensity",
]


def _with_every_export(app: Any, page: str, source: list[str]) -> None:
    if page == "docs/reference":
        names = [name for name in linsep.__all__ if inspect.isroutine(getattr(linsep, name))]
        classes = [name for name in linsep.__all__ if inspect.isclass(getattr(linsep, name))]
        source[0] += _section("Functions", "function", names)
        source[0] += _section("Classes", "class", classes)
        source[0] += _section("Parts for your own variant", "class", _PARTS)
        source[0] += _section("Studies", "class", ["api.study.Study", "api.study.Target"])


def _section(title: str, kind: str, names: list[str]) -> str:
    entries = "".join(f".. auto{kind}:: linsep.{name}\n" for name in sorted(names, key=str.lower))
    return f"\n## {title}\n\n```{{eval-rst}}\n{entries}```\n"


def setup(app: Any) -> None:
    app.connect("source-read", _with_every_export)
