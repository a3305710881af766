"""The error that stands for a user's mistake, and help in wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. Each problem names the file, the place and the mend; the command exits with 2."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


def suggest(word: object, choices: Iterable[object], most_listed: int = 20) -> str:
    """A sentence that offers the nearest choice to a mistyped word, or else lists the choices."""
    by_folded = {str(choice).casefold(): str(choice) for choice in choices}
    if nearest := get_close_matches(str(word).casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    names = list(by_folded.values())
    return f"Choose from: {', '.join(names[:most_listed])}{', …' * (len(names) > most_listed)}."


class StorageError(Exception):
    """Something could not be written, as on a full disk. The command exits with 1."""

    def __init__(self, folder: object, cause: OSError, mend: str) -> None:
        super().__init__(
            f"Cannot write to {folder}: {cause.strerror or cause}. {mend}, and run the same "
            "command again: finished tasks and earlier results are kept."
        )


class NotEnoughMemoryError(ValueError):
    """Work was refused before it began. A run tries such a task again with no other beside it."""
