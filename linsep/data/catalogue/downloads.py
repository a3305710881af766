"""Files of the UCI repository: from LINSEP_DATA, from the cache, or else downloaded."""

import hashlib
import lzma
import os
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import TypeVar

import certifi

from linsep.common.atomic import write_atomically
from linsep.common.errors import InputError
from linsep.common.locations import downloads_folder
from linsep.data.limits import MAX_BYTES, check_bytes

SILENCE_SECONDS = 15.0  # how long a server may say nothing
ATTEMPT_SECONDS = 300.0  # how long one attempt may take in all
PAUSES = (0.5, 2.0)  # before the second and third attempts
NETWORK_ERRORS = (OSError, HTTPException)

Result = TypeVar("Result")


def uci_url() -> str:
    return (os.environ.get("LINSEP_UCI_URL") or "https://archive.ics.uci.edu").rstrip("/")


def fetch(local: str, remote: str, sha256: str) -> bytes:
    """A file's checked content. `local` is its place under LINSEP_DATA and in the cache."""
    url = f"{uci_url()}/ml/machine-learning-databases/{remote}"
    folder = os.environ.get("LINSEP_DATA")
    copies = [Path(folder, local), Path(folder, f"{local}.xz")] if folder else []
    if copy := next((path for path in copies if path.is_file()), None):
        return _checked_copy(copy, url, sha256)
    cached = downloads_folder() / local
    if cached.is_file() and _digest(content := cached.read_bytes()) == sha256:
        return content

    def attempt() -> bytes:
        if _digest(content := download(url)) != sha256:
            raise OSError("what arrived has the wrong SHA-256")
        return content

    try:
        content = with_retries(attempt)
    except NETWORK_ERRORS as error:
        place = copies[0] if copies else f"FOLDER/{local}, with LINSEP_DATA set to FOLDER"
        raise InputError(
            f"Could not download {url}: {cause(error)}. Fetch it in another way, and save it"
            f" (plain, or with .xz added) as {place}."
        ) from None
    store(cached, content)
    return content


def _checked_copy(path: Path, url: str, sha256: str) -> bytes:
    try:
        check_bytes(str(path), path.stat().st_size)
        content = path.read_bytes()
        if path.suffix == ".xz":
            content = lzma.LZMADecompressor().decompress(content, MAX_BYTES)
    except (OSError, lzma.LZMAError) as error:
        raise InputError(f"{path}: it cannot be read ({error}). Replace it with {url}.") from None
    if _digest(content) != sha256:
        raise InputError(
            f"{path}: its SHA-256 is not that of the original. Were its line ends changed?"
            f" Replace it with {url}, or delete it to have that downloaded."
        )
    return content


def download(url: str) -> bytes:
    """Limits the time in all and the size, which a time-out on the socket alone does not."""
    deadline, content = time.monotonic() + ATTEMPT_SECONDS, bytearray()
    context = _trusted_certificates()
    with urllib.request.urlopen(url, timeout=SILENCE_SECONDS, context=context) as response:
        while block := response.read1(2**16):
            content += block
            check_bytes(url, len(content))
            if time.monotonic() > deadline:
                raise TimeoutError(f"timed out after {ATTEMPT_SECONDS:g} s")
        if response.length:
            raise OSError("the transfer broke off")
    return bytes(content)


def _trusted_certificates() -> ssl.SSLContext:
    """The system's, which may include a company's own, and certifi's.

    Python from python.org finds none of the system's on macOS.
    """
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def with_retries(attempt: Callable[[], Result]) -> Result:
    """Try again after a network fault, unless the server says that the request is at fault."""
    for pause in PAUSES:
        try:
            return attempt()
        except NETWORK_ERRORS as error:
            if isinstance(error, urllib.error.HTTPError) and error.code in range(400, 408):
                raise
        time.sleep(pause)
    return attempt()


def cause(error: BaseException) -> str:
    is_wrapper = type(error) is urllib.error.URLError
    return str(getattr(error, "reason", error) if is_wrapper else error) or type(error).__name__


def store(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error}. LINSEP_CACHE moves the cache.") from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
