"""File names that are safe and unused, whatever a user called a data set or a method."""

import re


class FileNames:
    def __init__(self, *reserved: str) -> None:
        self._taken = set(reserved)

    def take(self, wanted: str) -> str:
        stem = re.sub(r"[^a-z0-9]+", "_", wanted.lower())[:80].strip("_") or "unnamed"
        name, copy = stem, 1
        while name in self._taken:
            copy += 1
            name = f"{stem}_{copy}"
        self._taken.add(name)
        return name
