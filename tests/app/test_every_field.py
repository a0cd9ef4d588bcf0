"""Every field takes a bad value, is still there, and mends the study."""

import tomllib
from pathlib import Path

import pytest
from player import SMALL_TOUR

WALK = Path(__file__).with_name("walk.js").read_text()

# Its first key is of the last table of the study, [balance].
MORE = """max_changes = 0

[[campaign.events]]
action = "refit"
unit = "Spearmen"
armor = "light"
cycle = 2

[[campaign.events]]
action = "train"
unit = "Spearmen"
training = "advanced"
cycle = 3

[[campaign.events]]
action = "promote"
unit = "Spearmen"
cycle = 4

[campaign.plans.thrift]
income = 100

[[expect]]
matchup = "The ford"
metric = "a_win"
min = 0.1

[[expect]]
ancestry = "orc"
verdict = "fair"

[[expect]]
unit = "Spearmen"
min = 100

[matchups.position]
a1 = { health = 9 }
"""


# What to press in turn, a field that shows that the walk went deep enough, and what the tour gains.
@pytest.mark.parametrize("presses, label, more", [
    (["Duel"], "Volleys", MORE),
    (["Workshop"], "Most points to change", MORE),
    (["Workshop", "Traits"], "Grade", MORE),
    (["Battle", "a1 Dwarf guard…", "Find an enemy"], "Equipment health", MORE),
    (["Battle", "hill"], "Movement to leave", MORE),
    (["Load-outs"], "Army to beat", MORE),
    (["More", "Prices"], "Prices to keep", MORE),
    (["More", "Audit"], "Builds", MORE),
    (["More", "Campaign"], "Training", MORE),
    (["More", "Personal combat"], "Aim", MORE),
    (["More", "Check"], "Verdict", MORE),
    (["More", "Check"], "Tolerance in tiers", ""),
    (["Study"], "Morale dc", MORE)], ids=lambda value: "more" if value is MORE else None)
def test_every_field(app, presses, label, more):
    text = SMALL_TOUR.replace("seed = 1", "seed = 1\ntrials = 100") + more
    app.open_small(text)
    for button in presses:
        app.press(button)
    app.rest()
    assert not app.all("#errors")
    walk = app.driver.execute_async_script(WALK)
    assert walk["fault"] is None
    assert label in walk["walked"]
    assert tomllib.loads(walk["text"]) == tomllib.loads(text)
