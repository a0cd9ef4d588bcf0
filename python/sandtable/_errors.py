from collections.abc import Sequence
from dataclasses import dataclass

DICT_STUDY = "<study>"
"""What a study that was given as a dict is called."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with the input. A part that does not apply is None."""

    file: str | None
    """A path, or a keyword such as "trials"."""
    line: int | None
    key: str | None
    """Such as "units.guard.armor"."""
    message: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class InputError(ValueError):
    """The input is wrong. `problems` has all that was found, and `notes` what may explain them."""

    def __init__(self, problems: list[Problem], notes: Sequence[str] = ()) -> None:
        super().__init__(problems, notes)
        self.problems = problems
        self.notes = list(notes)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.problems), *(f"note: {note}" for note in self.notes)])


def input_error(problems: list[tuple[str, int, str, str]], notes: list[str]) -> InputError:
    """For the C++ side to raise. A dict has no lines that its author could look at."""
    return InputError([
        Problem(file or None, None if file == DICT_STUDY else line or None, key or None, message)
        for file, line, key, message in problems], notes)
