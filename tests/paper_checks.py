"""Compiling a paper, and failing on whatever an author would have to mend."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

LAYOUTS = ["{article}", "[journal]{IEEEtran}", "[5p]{elsarticle}"]
_FAULTS = r".*(?:undefined|multiply.defined|Float too large|Missing character).*"
_MOST_OVERFULL = 3  # points

needs_latex = pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "xelatex", "bibtex", "pdftotext"])),
    reason="needs LaTeX and poppler",
)


def compiled(folder, layout=LAYOUTS[0], engine="pdflatex"):
    """The PDF's text on one line. The folder is left as it was."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, f"{scratch}/paper", ignore=_earlier_compilation))
        source = (copy / "paper.tex").read_text("utf-8")
        source = source.replace("\\documentclass{article}", f"\\documentclass{layout}")
        (copy / "paper.tex").write_text(source, encoding="utf-8")

        def call(*command):
            ended = subprocess.run(command, cwd=copy, capture_output=True, stdin=subprocess.DEVNULL)
            printed = ended.stdout.decode(errors="replace")
            assert ended.returncode == 0, printed[-600:]
            return printed

        latex = [engine, "-interaction=nonstopmode", "-halt-on-error"]
        draft = [*latex, "-draftmode" if engine == "pdflatex" else "-no-pdf", "paper"]
        call(*draft)
        warnings = re.findall(
            "Warning--(?!empty year in (?:data-|linsep)).*", call("bibtex", "paper")
        )
        assert not warnings, warnings
        call(*draft)
        call(*latex, "paper")
        log = (copy / "paper.log").read_text(errors="replace")
        faults = [line for line in re.findall(_FAULTS, log) if "Font" not in line]
        assert not faults, faults
        overfull = re.findall(r"Overfull .box \(([\d.]+)pt", log)
        assert max(map(float, overfull), default=0) < _MOST_OVERFULL, overfull
        return " ".join(call("pdftotext", "paper.pdf", "-").split())


def _earlier_compilation(_, names):
    return [name for name in names if name.startswith("paper.") and name != "paper.tex"]
