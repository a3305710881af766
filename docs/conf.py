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


def _with_every_export(app: Any, page: str, source: list[str]) -> None:
    if page == "docs/reference":
        source[0] += "".join(map(_entry, sorted(linsep.__all__, key=str.lower)))


def _entry(name: str) -> str:
    value = getattr(linsep, name)
    kind = "class" if inspect.isclass(value) else "function" if callable(value) else "data"
    return f"\n```{{eval-rst}}\n.. auto{kind}:: linsep.{name}\n```\n"


def setup(app: Any) -> None:
    app.connect("source-read", _with_every_export)
