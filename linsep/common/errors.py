"""The errors that a user sees without a traceback, and help in wording them."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches

_CONTROLS = {
    code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"
}


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey and not show."""
    return text.replace("\r\n", "\n").translate(_CONTROLS)


class InputError(ValueError):
    """A config, a data file or a folder cannot be used. The command exits with status 2.

    Parameters
    ----------
    *problems : str
        One message for each problem, naming the file, the place and the fix.
    """

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return printable("\n".join(self.problems))


def suggest(word: object, choices: Iterable[object], most_listed: int = 20) -> str:
    """A sentence that offers the nearest choice to a mistyped word, or else lists the choices."""
    by_folded = {str(choice).casefold(): str(choice) for choice in choices}
    if nearest := get_close_matches(str(word).casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    names = list(by_folded.values())
    if len(names) > most_listed:
        names[most_listed:] = ["…"]
    return f"Choose from: {', '.join(names)}."


class StorageError(Exception):
    """Something could not be written. The command exits with 1."""

    def __init__(self, path: object, cause: OSError, elsewhere: str) -> None:
        if cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            fix = f"Free some space, or {elsewhere}"
        elif cause.errno in (errno.EACCES, errno.EPERM, errno.EBUSY):
            fix = (
                "Close any program that has it open, such as Excel, and check that you may write "
                f"there, or {elsewhere}"
            )
        else:
            fix = f"Put that right, or {elsewhere}"
        super().__init__(
            f"Cannot write to {path}: {cause.strerror or cause}. {fix}. Then run the same "
            "command again: finished tasks and earlier results are kept."
        )


class NotEnoughMemoryError(ValueError):
    """Work was refused before it began. A run tries such a task again with fewer beside it."""
