"""A battle that is stepped one action at a time."""
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, Unpack, cast

import pandas as pd

from . import _commands, _core
from ._answer import Answer
from ._request import Options, Path, Study

Side: TypeAlias = Literal["a", "b"]
Rolls: TypeAlias = int | str | Iterable[int | str]
IN_MEMORY = "<game>"


class Action(NamedTuple):
    """One choice. A part that it lacks is empty. It prints as its words."""

    unit: str
    action: str
    to: str
    target: str
    words: str

    def __str__(self) -> str:
        return self.words


Player: TypeAlias = Callable[["Battle"], Action | str]
"""Gives the next action for the side that is to act."""


def words_of(rolls: Rolls) -> list[str]:
    return str(rolls).split() if isinstance(rolls, (int, str)) else list(map(str, rolls))


class Battle:
    """A new game of a study's battle, or a saved game from where it stands.

    The `seed` settles the coins of the start, and every die that you do not give.
    """

    def __init__(self, study: Study, *, matchup: str | None = None, upto: int | None = None,
                 **options: Unpack[Options]) -> None:
        options["files"] = {**options.get("files", {}), IN_MEMORY: ""}
        begun = _commands.game(study, matchup=matchup, upto=upto, roll=True, odds=0,
                               save=IN_MEMORY, **options)
        self.notes: list[str] = begun.notes
        self._game = _core.Game(begun.files[IN_MEMORY])

    @property
    def round(self) -> int:
        return self._game.round()

    @property
    def to_act(self) -> Side | None:
        """None once it is over, and when a 3d6 round has only to be fought."""
        return cast(Side | None, self._game.to_act())

    @property
    def outcome(self) -> str | None:
        """a_win, b_win, mutual or stalemate, and None until then."""
        return self._game.outcome()

    @property
    def wanted_roll(self) -> str | None:
        """Such as "d20 for b2's morale check", if an action waits for `roll`."""
        return self._game.wanted_roll()

    @property
    def units(self) -> pd.DataFrame:
        """Where each unit is and how it fares, by its tag."""
        return pd.DataFrame(self._game.forces()).set_index("tag")

    def legal_actions(self, unit: str | None = None) -> list[Action]:
        """One for each deed, target and tile, of one unit or of all that may act."""
        return [Action(*row) for row in self._game.legal(unit)]

    def engine_action(self) -> Action:
        """What the side's doctrine would do next."""
        return Action(*self._game.own_choice())

    def apply(self, action: Action | str, dice: Rolls | None = None) -> None:
        """Plays it, or raises InputError with the rule that it breaks.

        Without `dice` they are rolled. With too few, it waits for `roll`.
        """
        given = "" if dice is None else ": " + " ".join(words_of(dice))
        self._game.apply(f"{action}{given}", dice is None)

    def roll(self, dice: Rolls | None = None) -> None:
        """Gives the action that waits more dice, or has all the rest rolled."""
        self._game.roll([] if dice is None else words_of(dice), dice is None)

    def undo(self) -> None:
        self._game.undo()

    def copy(self) -> "Battle":
        """It would roll the same dice, so a bot should give its own to an action that it tries."""
        twin = Battle.__new__(Battle)
        twin.notes, twin._game = self.notes, self._game.copy()
        return twin

    __copy__ = copy

    def play(self, *, a: Player | None = None, b: Player | None = None) -> str:
        """Plays to the end, and gives the outcome. The engine plays a side that has no player."""
        players: Mapping[Side | None, Player | None] = {"a": a, "b": b}
        if self.wanted_roll:
            self.roll()
        while (outcome := self.outcome) is None:
            self.apply((players.get(self.to_act) or Battle.engine_action)(self))
        return outcome

    def odds(self, trials: int = 1000) -> dict[Side, float]:
        """Each side's chance to win, if the engine plays both from here."""
        turn = _commands.game(IN_MEMORY, odds=trials, **self._with_text({})).tables["turn"]
        return {"a": float(turn.a_wins[0]), "b": float(turn.b_wins[0])}

    def advice(self, unit: str | None = None, **options: Unpack[Options]) -> Answer:
        """As `advise` gives it. The column `words` of its table advice has actions to apply."""
        return _commands.advise(IN_MEMORY, unit=unit, **self._with_text(options))

    def review(self, **options: Unpack[Options]) -> Answer:
        return _commands.review(IN_MEMORY, **self._with_text(options))

    def text(self) -> str:
        """The game's file."""
        return self._game.text()

    def save(self, path: Path) -> None:
        """Writes a new file, and raises FileExistsError rather than replace one."""
        with open(os.fspath(path), "x", encoding="utf-8", newline="") as file:
            file.write(self.text())

    def _with_text(self, options: Options) -> Any:
        return {**options, "files": {IN_MEMORY: self.text()}}

    def __repr__(self) -> str:
        return f"<battle: {self._game.state()!r}>"
