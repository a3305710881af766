"""The same config, swept over shares of noise."""

from linsep.common.errors import InputError
from linsep.common.fields import parse_share
from linsep.config.checking import checked_config
from linsep.config.repeats import UntilDecided
from linsep.config.source import Source

DEFAULT_SHARES = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]


def as_sweep(source: Source, levels: str | None) -> Source:
    """`levels` is in percent, as in 0,20,40. Without it, a sweep keeps its own shares."""
    config = checked_config(source)
    own = sorted({noise.share for noise in config.noise_settings()})
    shares = _shares(levels) if levels is not None else own if len(own) > 1 else DEFAULT_SHARES
    if shares == own:
        return source
    noise = [
        sweep.model_dump() | {"kind": [k for k in sweep.kind if k != "none"], "share": shares}
        for sweep in config.noise
        if sweep.kind != ["none"]
    ]
    claims: list[dict[str, object]] = []
    for claim in config.claims:
        # A claim speaks of the shares that it was written for, and goes if they are not run.
        spoken_of = claim.noise.share or own
        if set(spoken_of) <= set(shares):
            where = claim.noise.model_dump() | {"share": spoken_of}
            claims.append(claim.model_dump(exclude_defaults=True) | {"noise": where})
    repeats = config.validation.repeats
    if isinstance(repeats, UntilDecided) and not any(
        c.get("about") == "these_data" for c in claims
    ):
        # Nothing is left for more repeats to decide.
        source.values["validation"] = source.values["validation"] | {"repeats": repeats.looks[0]}
    if len(own) == 1:  # under another name, so that the plain run's results stay
        source.default_name += "_sweep"
        source.values |= {"name": f"{config.name}_sweep"} if config.name else {}
    source.values |= {"noise": noise or {"share": shares}, "claims": claims}
    return source


def _shares(levels: str) -> list[float]:
    words = [word.removesuffix("%") for word in levels.replace(",", " ").split()]
    try:
        shares = sorted({parse_share(f"{word}%") for word in words})
    except ValueError as error:
        raise InputError(f"--levels {levels}: {error}") from None
    if not shares or ("%" not in levels and 0 < shares[-1] <= 0.01):
        raise InputError(f"--levels {levels}: levels are in percent. Write them as 0,20,40.")
    return shares
