"""Monte Carlo battle outcome analysis for two tabletop mass-combat systems.

There is one function for each command of the program, and each gives an Answer:

    sandtable.run("study.toml", system="d20").tables["win_rates"]
"""
from ._answer import Answer
from ._commands import (audit, balance, campaign, check, duel, encounter, init, loadouts, prices,
                        replay, rules, run, sweep, units)
from ._core import version as __version__
from ._errors import InputError, Problem
from ._request import Options, Study

__all__ = ["Answer", "InputError", "Options", "Problem", "Study", "__version__", "audit", "balance",
           "campaign", "check", "duel", "encounter", "init", "loadouts", "prices", "replay",
           "rules", "run", "sweep", "units"]
