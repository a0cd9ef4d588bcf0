import html
import os
from collections.abc import Iterator, Mapping

import pandas as pd

from . import _core


class Tables(Mapping[str, pd.DataFrame]):
    """Data frames, by the name of their CSV report. Each is made when it is first looked up."""

    def __init__(self, answer: _core.Answer) -> None:
        self._answer = answer
        self._frames: dict[str, pd.DataFrame | None] = dict.fromkeys(answer.table_names())

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._frames:
            raise KeyError(f"{name!r} is none of the tables {', '.join(self)}")
        if self._frames[name] is None:
            self._frames[name] = pd.DataFrame(self._answer.columns(name))
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


class Answer:
    """All that a command has to say. It prints, and shows in a notebook, as its summary."""

    def __init__(self, answer: _core.Answer) -> None:
        self._answer = answer
        self.command: str = answer.command
        self.summary: str = answer.summary()
        """The findings, as the command line prints them."""
        self.notes: list[str] = answer.notes()
        """What is legal in the input, but may be a slip."""
        self.tables: Mapping[str, pd.DataFrame] = Tables(answer)
        self.passed: bool | None = answer.passed
        """The verdict of `check`, and otherwise None."""

    @property
    def documents(self) -> dict[str, str]:
        """The texts of "run.json" or "replay.json"."""
        return self._answer.documents

    @property
    def files(self) -> dict[str, str]:
        """The texts of the files that the call named, such as a new baseline, by path."""
        return {os.fsdecode(path): text for path, text in self._answer.files()}

    def to_json(self) -> str:
        """The answer as `--json` prints it."""
        return self._answer.to_json()

    def to_html(self) -> str | None:
        """The whole page with charts, as report.html holds it, if the answer has one."""
        return self._answer.to_html()

    def __repr__(self) -> str:
        return "".join(f"note: {note!r}\n" for note in self.notes) + self.summary.rstrip()

    def _repr_html_(self) -> str:
        notes = "".join(f"<div>note: {html.escape(note)}</div>\n" for note in self.notes)
        tables = f"<p>Tables: {', '.join(self.tables)}</p>\n" if self.tables else ""
        # Without these classes, a notebook would typeset a name that has dollar signs in it.
        return (f'<div class="tex2jax_ignore mathjax_ignore">\n'
                f"{notes}{self._answer.summary_html()}{tables}</div>")
