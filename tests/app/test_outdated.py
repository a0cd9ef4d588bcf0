"""An answer that does not fit the study as it is says so, on every screen."""

import pytest
from player import SIDE_A
from selenium.webdriver import Keys

LABEL_IS_IN_VIEW = """
const label = document.querySelector(".outdated");
const {x, y, width, height} = label.getBoundingClientRect();
return label.contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""


def is_all_marked(app):
    app.rest()
    return app.all(".is-outdated > .stale") and not app.all(".outcome[data-answer]") and (
        "Out of date" in app.text())


def test_the_odds_follow_a_field_that_is_emptied(app):
    whole = app.texts(".scoreboard .ends .a b")
    app.type("Health left", "5", SIDE_A)
    assert list(app.odds().values()) != whole
    app.keys(Keys.BACKSPACE)
    assert list(app.odds().values()) == whole


def test_the_answer_to_another_question_goes(app):
    app.press("How they meet")
    app.type("Distance", "?")
    app.rest()
    assert app.all(".problem") and not app.all(".scoreboard .odds")


@pytest.mark.parametrize("presses, label", [
    (["Watch a fight"], "Health left"),
    (["Workshop"], "Effect 1"),
    (["Battle", "Watch", "The map's size…"], "Distance"),
    (["Battle", "The map's size…"], "Columns"),
    (["Load-outs", "Compare"], "Cycles kept"),
    (["More", "Campaign", "Play the campaign"], "Income"),
    (["More", "Personal combat", "Fight them all"], "Damage")])
def test_a_bad_value_outdates_the_answers(app, presses, label):
    app.open_small()
    for button in presses:
        app.press(button)
    app.rest()
    assert app.all(".outcome[data-answer]") and not app.all(".outdated")
    app.type(label, "?")
    assert is_all_marked(app)
    app.look(f"outdated-{label}")


def test_a_round_robin_says_that_it_is_outdated_wherever_it_is_read(app):
    app.press("More", "nav")
    app.press("Fight them all")
    app.press("Duel")
    app.pick("Armor", "heavy", SIDE_A)
    app.press("More", "nav")
    assert is_all_marked(app)
    app.look("outdated-robin")
    app.script("document.querySelector('#matchup').scrollIntoView()")
    assert app.script(LABEL_IS_IN_VIEW)
    app.press("Ask again")
    app.one(".outcome[data-answer]")
    assert not app.all(".outdated, .stale")
