"""`uci:ID`: any set that the ucimlrepo library can import, cached."""

import json
import os
import socket
import threading
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

import ucimlrepo.fetch

from linsep.data.catalogue import downloads
from linsep.data.formats.files import read_table
from linsep.data.formats.raw_table import RawTable
from linsep.data.spec import DataSpec
from linsep.errors import InputError
from linsep.locations import downloads_folder

_POINTERS = {
    16: "UCI's features include Time, which gives the outcome away. The catalogue's `wpbc` is the"
    " set as the literature uses it.",
    60: "UCI's target is drinks, a quantity. The literature classifies the column selector, as the"
    " catalogue's `bupa` does.",
    196: "The catalogue has this set as `ldpa`.",
}


def read_uci(spec: DataSpec) -> RawTable:
    digits = str(spec.name).partition(":")[2].strip()
    if not (digits.isdecimal() and len(digits) < 10 and int(digits)):
        raise InputError(f"{spec.name}: give the number in the set's address at UCI, as in uci:53.")
    number = int(digits)
    source, pointer = f"uci:{number}", _POINTERS.get(number, "")
    path = downloads_folder() / "uci" / f"{number}.csv"
    try:
        variables = json.loads(path.with_suffix(".json").read_bytes()) if path.is_file() else None
    except (OSError, ValueError):
        variables = None
    if variables is None:
        content, variables = _download(number, pointer)
        downloads.write_atomically(path, content)
        downloads.write_atomically(path.with_suffix(".json"), json.dumps(variables).encode())

    table = read_table(path, source, DataSpec(name=source, header=True, delimiter=","))
    described = {name: v for v in variables if (name := table.named_like(v["name"]))}
    targets = [name for name, variable in described.items() if variable["role"] == "Target"]
    if spec.label is None and (len(targets) != 1 or number == 60):
        listed = f"its targets are {', '.join(targets)}" if targets else "it has no target"
        raise InputError(f"{source}: {listed}. Name a column of classes with `label:`. {pointer}")
    left_out = {
        name: f"UCI gives it the role {variable['role']}"
        for name, variable in described.items()
        if variable["role"] != "Feature"
    }
    if number == 16 and (leak := table.named_like("Time")):
        left_out[leak] = "it gives the outcome away"
    return replace(
        table,
        label=targets[0] if targets else None,
        nominal=frozenset(name for name, v in described.items() if v["type"] == "Categorical"),
        left_out=left_out,
        notes=(pointer,) if pointer else (),
    )


def _download(number: int, pointer: str) -> tuple[bytes, list[dict[str, Any]]]:
    try:
        found = downloads.with_retries(lambda: _fetch_in_time(number))
        frame = found.data.original
        if frame.select_dtypes(exclude="number").isna().any(axis=None):
            # The library has turned any category called None or NA into a gap.
            content = downloads.with_retries(lambda: downloads.download(found.metadata.data_url))
        else:
            content = frame.to_csv(index=False).encode()
        return content, found.variables[["name", "role", "type"]].to_dict("records")
    except downloads.NETWORK_ERRORS as error:
        raise InputError(
            f"uci:{number}: the download failed: {downloads.cause(error)}. Try again later, or"
            f" fetch the file in another way and give its path. {pointer}"
        ) from None
    except ucimlrepo.fetch.DatasetNotFoundError as error:
        raise InputError(f"uci:{number}: UCI answers: {error} {pointer}") from None
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"uci:{number}: the server's answer is not what ucimlrepo expects ({error!r})."
            " Is a proxy or a login page in the way?"
        ) from None


def _fetch_in_time(number: int) -> Any:
    """The library has no time-out, so it runs on a thread that can be left behind."""
    outcome: Future[Any] = Future()

    def fetch() -> None:
        try:
            outcome.set_result(ucimlrepo.fetch.fetch_ucirepo(id=number))
        except Exception as error:
            # It words a network fault as "not found", and the true cause is the context.
            hidden = error.__context__
            outcome.set_exception(hidden if isinstance(hidden, OSError) else error)

    timeout, address = socket.getdefaulttimeout(), ucimlrepo.fetch.API_BASE_URL
    socket.setdefaulttimeout(downloads.SILENCE_SECONDS)
    if os.environ.get("LINSEP_UCI_URL"):
        ucimlrepo.fetch.API_BASE_URL = f"{downloads.uci_url()}/api/dataset"
    try:
        thread = threading.Thread(target=fetch, daemon=True)
        thread.start()
        thread.join(downloads.ATTEMPT_SECONDS)
    finally:
        socket.setdefaulttimeout(timeout)
        ucimlrepo.fetch.API_BASE_URL = address
    if not outcome.done():
        raise TimeoutError(f"timed out after {downloads.ATTEMPT_SECONDS:g} s")
    return outcome.result()
