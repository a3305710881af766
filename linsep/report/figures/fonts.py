"""The fonts of figures."""

import atexit
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontEntry, fontManager

_SMALL_FONT = "DejaVu Sans Subset"
_COMMON = "".join(map(chr, range(32, 127))) + "±×·–−…†‡⁻⁰¹²³⁴⁵⁶⁷⁸⁹σ"
_FALLBACKS = (
    "DejaVu Sans",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
    "Arial Unicode MS",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Nirmala UI",
)


def font_families() -> list[str]:
    """For each letter, matplotlib takes the first of these that has it."""
    installed = set(fontManager.get_font_names())
    if _SMALL_FONT not in installed:
        fontManager.ttflist.append(FontEntry(str(_small_font()), name=_SMALL_FONT, size="scalable"))
    return [_SMALL_FONT, *(name for name in _FALLBACKS if name in installed)]


def _small_font() -> Path:
    """Each PDF embeds part of its font. Cutting that from the whole font takes half its time."""
    folder = TemporaryDirectory(prefix="linsep-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    options = Options(hinting=False, legacy_kern=True, notdef_outline=True)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "FFTM"]
    whole = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    small = Path(folder.name, whole.name)
    with TTFont(whole, recalcTimestamp=False) as font:
        subsetter = Subsetter(options)
        subsetter.populate(text=_COMMON)
        subsetter.subset(font)
        font.save(small)
    return small
