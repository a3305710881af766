"""Format 1's run.json as today's. Its config spells out the defaults that have changed since."""

from typing import Any

_TWINS = ("lstsvm", "ulstsvm", "twsvm", "rtwsvm", "gepsvm", "ptsvm", "lsptsvm")
_DEFAULTS: dict[str, dict[str, object]] = {
    **{name: {"sigma": 1.0, "random_state": 0} for name in _TWINS},
    **{name: {"sigma": 1.0} for name in ("svm", "tsvc", "adatron")},
    "twin_tree": {"estimator": {"name": "lstsvm"}},
    "denoised": {"estimator": {"name": "svm"}},
}


def upgraded(info: dict[str, Any], fingerprints: dict[str, str]) -> dict[str, Any]:
    config = info["config"]
    names = {entry["label"]: entry["name"] for entry in config["algorithms"]}
    first_reader: dict[str, str] = {}
    first_holder: dict[str, str] = {}
    entries, datasets = [], []
    for entry, about in zip(config["datasets"], info["datasets"], strict=True):
        overrides = {
            label: _tuning(names[label], tuning)
            for label, tuning in entry.get("algorithms", {}).items()
        }
        entries.append(_as_read(entry, about) | {"algorithms": overrides})
        # Groups change a fingerprint, so entries that read one source take the first's.
        read = [entry.get(key) for key in ("path", "name", "params", "sheet", "label", "positive")]
        fingerprint = first_reader.setdefault(repr(read), fingerprints[about["name"]])
        datasets.append(about | {"source": first_holder.setdefault(fingerprint, about["name"])})
    config = config | {
        "datasets": entries,
        "algorithms": [_algorithm(entry) for entry in config["algorithms"]],
        "validation": config["validation"] | {"pooled": False},
    }
    return info | {"config": config, "datasets": datasets}


def _as_read(entry: dict[str, Any], about: dict[str, Any]) -> dict[str, Any]:
    """A file's entry with the label and columns that the run recorded. It inferred no groups."""
    if "path" not in entry and not entry["name"].lower().startswith("uci:"):
        return entry
    recorded = {"label": about["label"], "columns": about["columns"], "duplicates": "independent"}
    return {"groups": False} | entry | recorded


def _algorithm(entry: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no steps, but a key `denoise`."""
    kept = {key: value for key, value in entry.items() if key != "denoise"}
    steps = [{"name": "denoise"}] if entry.get("denoise") else []
    return kept | _tuning(entry["name"], entry) | {"steps": steps}


def _tuning(name: str, tuning: dict[str, Any]) -> dict[str, Any]:
    grid = _within(tuning.get("grid") or [{}])
    searched = [{each.strip() for key in part for each in key.split("=")} for part in grid]
    defaults = _within(_DEFAULTS.get(name.rpartition(":")[2].lower(), {})) if _is_ours(name) else {}
    params = _within(tuning.get("params") or {})
    for key, value in defaults.items():
        if key in params:
            continue
        if not any(key in names for names in searched):
            params[key] = value
            continue
        for part, names in zip(grid, searched, strict=True):
            if key not in names:
                part[key] = [value]
    return {"params": params, "grid": grid}


def _is_ours(name: str) -> bool:
    return ":" not in name or name.startswith("linsep:")


def _within(value: Any) -> Any:
    """A copy of a parameter's value, in which the estimators that it names have their defaults."""
    if isinstance(value, list):
        return [_within(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "name" in value and value.keys() <= {"name", "params"}:
        return value | {"params": _tuning(value["name"], value)["params"]}
    return {key: _within(item) for key, item in value.items()}
