import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, Unpack

from ._answer import Answer
from ._errors import InputError, Problem
from ._request import Options, Path, Study, ask

Names: TypeAlias = str | Iterable[str]
Kind: TypeAlias = Literal["units", "armies", "fighters"]


def run(study: Study, *, reports: str | Iterable[str] | None = None, matchup: str | None = None,
        all_pairs: Kind | None = None, **options: Unpack[Options]) -> Answer:
    """Who wins, at what loss, and does the strength rating predict it?

    The tables are win_rates, casualties, fates, rounds, units and the calibration's, with more for
    battles and fighters. `reports` keeps only those named, which saves memory in a large study.
    It fights only `matchup` if that is given, and `all_pairs` stand in for the study's match-ups.
    """
    own_flags: dict[str, Any] = {"all-pairs": all_pairs}
    return ask("run", study, options, reports=reports, matchup=matchup, **own_flags)


def duel(a: str, b: str, *, study: Study | None = None, distance: int | None = None,
         first: Literal["random", "a", "b"] | None = None, volleys: int | None = None,
         angle: Literal["front", "flank", "rear"] | None = None,
         room: int | Literal["endless"] | None = None, setting: str | Iterable[str] | None = None,
         **options: Unpack[Options]) -> Answer:
    """Who wins between two units? The tables are those of `run`.

    A unit is words, such as "veteran dwarf shield heavy", or the name of one in `study`.
    """
    return ask("duel", study, options, operands=[a, b], distance=distance, first=first,
               volleys=volleys, angle=angle, room=room, setting=setting)


def units(study: Study, **options: Unpack[Options]) -> Answer:
    """What are each unit's stats, cost and upkeep, and why? The table is units."""
    return ask("units", study, options)


def replay(study: Study | None = None, *, matchup: str | None = None, trial: int | None = None,
           find: str | None = None, stop_after: int | None = None, save: Path | None = None,
           a: str | None = None, b: str | None = None, distance: int | None = None,
           first: Literal["random", "a", "b"] | None = None, volleys: int | None = None,
           angle: Literal["front", "flank", "rear"] | None = None,
           room: int | Literal["endless"] | None = None, setting: Names | None = None,
           **options: Unpack[Options]) -> Answer:
    """What happened in one engagement of a run, roll by roll? The tables are ending and events.

    `find` looks for the first trial with that outcome, or with a win for the unit of that name.
    `save` writes a study of the battle after the round `stop_after`, or of its survivors.
    With the units `a` and `b` and their terms, the engagement is one of `duel`.
    """
    own_flags: dict[str, Any] = {"stop-after": stop_after}
    return ask("replay", study, options, matchup=matchup, trial=trial, find=find, save=save,
               a=a, b=b, distance=distance, first=first, volleys=volleys, angle=angle, room=room,
               setting=setting, **own_flags)


def advise(study: Study, *, matchup: str | None = None, unit: str | None = None,
           upto: int | None = None, **options: Unpack[Options]) -> Answer:
    """What should the side to act do? The tables are advice and best_turn.

    The study may have a position, or be a game. `trials` is the work to spend, in battles.
    With a `unit`, such as "a2", it rates all that this one can do.
    """
    return ask("advise", study, options, matchup=matchup, unit=unit, upto=upto)


def game(study: Study, *, do: Names | None = None, dice: str | int | None = None,
         roll: bool = False, engine: Literal["a", "b", "both"] | None = None, strong: bool = False,
         undo: bool = False, upto: int | None = None, unit: str | None = None,
         at: str | None = None, odds: int | None = None, save: Path | None = None,
         matchup: str | None = None, **options: Unpack[Options]) -> Answer:
    """Begins a game, or goes on with one in its file. `Battle` steps one in memory instead.

    The tables are turn, forces, actions and happenings, with choices for a `unit`, and results
    while a roll is wanted.
    """
    return ask("game", study, options, do=do, dice=dice, roll=roll, engine=engine, strong=strong,
               undo=undo, upto=upto, unit=unit, at=at, odds=odds, save=save, matchup=matchup)


def review(game: Study, *, upto: int | None = None, **options: Unpack[Options]) -> Answer:
    """Where was this game won? The tables are review, review_mistakes and review_shares."""
    return ask("review", game, options, upto=upto)


def cards(study: Study, *, army: str | None = None, matchup: str | None = None,
          **options: Unpack[Options]) -> Answer:
    """Unit cards to print, which `to_html()` gives. The tables are cards and card_traits."""
    return ask("cards", study, options, army=army, matchup=matchup)


def check(study: Study, *, baseline: Path | None = None, update: bool = False,
          tolerance: float | None = None, junit: Path | None = None, markdown: Path | None = None,
          **options: Unpack[Options]) -> Answer:
    """Have the balance numbers moved? The verdict is `passed`, and the table is check.

    `update` writes today's numbers as the baseline.
    """
    if update and baseline is None and not isinstance(study, (str, os.PathLike)):
        raise InputError([Problem(None, None, "baseline",
                                  "the study has no path to name its baseline by; give baseline=")])
    return ask("check", study, options, baseline=baseline, update=update, tolerance=tolerance,
               junit=junit, markdown=markdown)


def balance(study: Study | None = None, *, ancestry: Names | None = None, tier: int | None = None,
            write: Path | None = None, quality: Names | None = None,
            **options: Unpack[Options]) -> Answer:
    """Are these ancestries fair, and what is a trait worth? With no names, it judges all.

    `write` saves the fixes and prices as a study to include. The tables are balance, and balance_
    with fixes, remedies, rivals, yardsticks, matchups, ladder, kits, 3d6 and qualities.
    """
    return ask("balance", study, options, ancestry=ancestry, tier=tier, write=write,
               quality=quality)


def prices(study: Study, *, pin: Mapping[str, int] | Names | None = None, size: int | None = None,
           step: int | None = None, matchup: Names | None = None, setting: Names | None = None,
           units: Names | None = None, exclude: Names | None = None, cap: Names | None = None,
           battles: int | None = None, write: Path | None = None,
           **options: Unpack[Options]) -> Answer:
    """What should each unit cost, so that equal gold is an even battle?

    `pin` keeps some prices, as in `{"spears": 100}`, and `write` saves the list as a study to
    include. The tables are prices, and prices_ with units, by_count, accuracy and formula.
    """
    if isinstance(pin, Mapping):
        pin = [f"{unit} = {price}" for unit, price in pin.items()]
    return ask("prices", study, options, pin=pin, size=size, step=step, matchup=matchup,
               setting=setting, units=units, exclude=exclude, cap=cap, battles=battles, write=write)


def loadouts(study: Study | None = None, *, budget: int | None = None, cycles: int | None = None,
             from_: str | None = None, duels: bool = False, battles: bool = False,
             against: str | None = None, matchup: str | None = None,
             **options: Unpack[Options]) -> Answer:
    """What should I buy with this gold? `from_` ranks the next purchases for that unit.

    The tables are loadouts, loadouts_by_count, conscripts, upgrades and options. With a `budget`
    there is also armies, whose first is the one to buy, unless `duels` asks for single units alone.
    """
    own_flags: dict[str, Any] = {"from": from_}
    return ask("loadouts", study, options, budget=budget, cycles=cycles, duels=duels,
               battles=battles, against=against, matchup=matchup, **own_flags)


def encounter(study: Study, *, against: str | None = None, score: float | None = None,
              budget: int | None = None, matchup: str | None = None, units: Names | None = None,
              require: Names | None = None, cap: Names | None = None, exclude: Names | None = None,
              **options: Unpack[Options]) -> Answer:
    """Which armies give the party `against` that score, or the lowest that `budget` buys?

    `require` and `cap` take counts, as in "2 x ogres". The tables are encounters and
    encounter_losses.
    """
    return ask("encounter", study, options, against=against, score=score, budget=budget,
               matchup=matchup, units=units, require=require, cap=cap, exclude=exclude)


def audit(study: Study | None = None, **options: Unpack[Options]) -> Answer:
    """What does the book's rating get wrong, and what formula would do better?

    The tables are audit, audit_formulas, audit_cycles and audit_disagreements.
    """
    return ask("audit", study, options)


def sweep(study: Study, *, vary: Mapping[str, Iterable[Any]] | None = None, rulings: bool = False,
          matchup: str | None = None, all_pairs: Kind | None = None,
          **options: Unpack[Options]) -> Answer:
    """What if this number or ruling were different?

    `vary` gives values by key, as in `{"ancestries.orc.health": range(12, 20)}`, and several keys
    make a grid. The tables are sweep, sweep_crossings and sweep_effects.
    """
    own_flags: dict[str, Any] = {"all-pairs": all_pairs}
    return ask("sweep", study, options, vary=vary, rulings=rulings, matchup=matchup, **own_flags)


def campaign(study: Study, *, trial: int | None = None, **options: Unpack[Options]) -> Answer:
    """What does a force cost and become over many cycles?

    The tables are campaign, campaign_units, campaign_plans, campaign_skipped, and the ledger of one
    `trial`.
    """
    return ask("campaign", study, options, trial=trial)


def rules(study: Study | None = None, **options: Unpack[Options]) -> Answer:
    """Which rules are in force, and whose are they? The summary is TOML, and the table is rules."""
    return ask("rules", study, options)


def init(folder: Path = ".") -> Answer:
    """Writes a commented study and a roster to `folder`. It overwrites nothing."""
    return ask("init", None, {}, operands=[folder])
