"""Monte Carlo battle outcome analysis for two tabletop mass-combat systems.

There is one function for each command of the program, and each gives an Answer:

    sandtable.run("study.toml", system="d20").tables["win_rates"]

A Battle is played one action at a time.
"""
from ._answer import Answer
from ._battle import Action, Battle
from ._commands import (advise, audit, balance, campaign, cards, check, duel, encounter, game, init,
                        loadouts, prices, replay, review, rules, run, sweep, units)
from ._core import version as __version__
from ._errors import InputError, Problem
from ._request import Options, Study

__all__ = ["Action", "Answer", "Battle", "InputError", "Options", "Problem", "Study", "__version__",
           "advise", "audit", "balance", "campaign", "cards", "check", "duel", "encounter", "game",
           "init", "loadouts", "prices", "replay", "review", "rules", "run", "sweep", "units"]
