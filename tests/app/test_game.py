"""A battle that is played at the table."""

import random
import re
import tomllib

import browsers
import pytest
from player import ROOT, link_to, sandtable, study_of
from selenium.webdriver import Keys

SKIRMISH = '''
[units]
spears = { veterancy = "veteran", melee = "two_handed" }
bows = { type = "ranged", ranged = "longbow", veterancy = "regular" }
orcs = { ancestry = "orc", melee = "two_handed", veterancy = "regular" }

[armies]
town.units = ["spears", "bows"]
camp.units = ["2 x orcs"]

[[matchups]]
name = "The lane"
a = "town"
b = "camp"
first = "a"
volleys = 0
map = [".....", ".....", ".....", ".^...", "....."]
a_at = ["C4", "A5"]
b_at = ["C2", "E1"]
'''
HAND, TRAY = "[aria-label='The chosen unit']", "[aria-label='The dice']"


def begin(app, system="d20", dice="Typed from the table"):
    app.open_small(SKIRMISH)
    app.press("Game")
    app.pick("System", system)
    app.pick("Dice", dice)
    app.look("game-new")
    app.press("Start the game")
    app.sees("Round 1", ".game-bar")
    app.close_message()


def actions(app):
    app.rest()
    return list(tomllib.loads(app.study_text())["game"]["actions"].values())


def give_dice(app, rolls):
    """Types a roll for as long as one is wanted."""
    while app.rest() or app.all(TRAY):
        count, sides = re.match(r"Roll (\d*)d(\d+)", app.text(f"{TRAY} h2")).groups()
        app.type("The roll", "+".join(str(rolls.randint(1, int(sides)))
                                      for _ in range(int(count or 1))) + Keys.ENTER)


def test_a_whole_game_with_typed_dice_on_a_phone_outlasts_a_reload(app, tmp_path):
    app.hand = "touch"
    browsers.resize(app.driver, 390)
    begin(app)
    app.point_at_tile("C4")
    app.look("game-unit")
    app.point_at_tile("C2")
    app.sees("on average", HAND)
    app.look("game-target")
    app.press("Attack b1 orcs from C3…")
    app.sees("Roll d20 for a1's attack", TRAY)
    app.look("game-dice")
    app.type("The roll", "21" + Keys.ENTER)
    app.sees("that shows 1 to 20", ".toast")
    app.close_message()
    app.press("8", TRAY)

    app.sees("Roll d20 for b1's attack", TRAY)
    app.driver.refresh()
    app.sees("Roll d20 for b1's attack", TRAY)
    app.press("Hit…", TRAY)
    assert actions(app) == ["begin", "a1 attack b1 from C3: 8 hit"]

    app.press("Show advice")
    app.one(".advice .choices button")
    app.look("game-advice")
    app.press("Hide the advice")
    rolls = random.Random(1)
    while give_dice(app, rolls) or not re.search("has won|draw", app.text(".game-bar")):
        app.press("Let the engine make this move")

    app.press("Review the game")
    app.sees("the dice")
    app.one(".chart .marks path")
    app.look("game-review")
    (tmp_path / "game.toml").write_text(app.study_text())
    ending = sandtable(tmp_path, "game", "game.toml")["tables"]["turn"][0]["text"]
    assert ending == app.text(".game-bar h2")


def test_a_turn_is_played_undone_and_redone_in_every_way(app_in_every_way):
    app = app_in_every_way
    begin(app, dice="The app rolls")
    app.point_at_tile("A5")
    app.point_at_tile("C2")
    app.look("game-shot")
    app.press("Shoot b1 orcs…")
    app.until(lambda: len(actions(app)) == 2)
    played = actions(app)
    assert re.fullmatch(r"a2 shoot b1.*: \d+.*", played[1])
    app.press("Undo")
    app.until(lambda: actions(app) == ["begin"])
    app.press("Redo")
    app.until(lambda: actions(app) == played)


def test_an_illegal_move_names_its_rule_and_the_game_master_has_the_last_word(app):
    begin(app)
    app.press("For the game master")
    app.type("An action", "a1 stay" + Keys.ENTER)
    app.type("An action", "a1 move to A1" + Keys.ENTER)
    app.sees("it has had its turn", ".toast")
    app.press("Allow it anyway")
    app.until(lambda: actions(app)[1:] == ["a1 stay", "a1 move to A1 anyway"])
    app.point_at_tile("E1")
    app.press("Set by hand")
    app.look("game-by-hand")
    app.type("Health", "3" + Keys.ENTER)
    app.sees("3 of 30", ".roster")


def test_a_3d6_round_is_chosen_and_fought(app):
    begin(app, "3d6")
    app.press("a1 spears…")
    app.look("game-3d6")
    app.activate(app.one(f"{HAND} .choices button"))
    while app.rest() or "Fight the round" not in app.text(".game-bar"):
        app.press("Let the engine make this move")
    app.press("Fight the round")
    app.sees("Roll 3d6", TRAY)
    give_dice(app, random.Random(2))
    assert any(re.fullmatch(r"fight:( \d+)+", action) for action in actions(app))


@pytest.mark.parametrize("name", ["game-1", "game-1-3d6"])
def test_a_stored_game_opens_from_a_link(app, name):
    text = (ROOT / f"tests/formats/{name}.toml").read_text()
    app.driver.get(link_to(study_of(text, screen="game")))
    app.sees("has won", ".game-bar")
    app.look(name)


def test_a_damaged_game_keeps_all_before_the_damage(app, tmp_path):
    text = (ROOT / "tests/formats/game-1.toml").read_text()
    (tmp_path / "torn.toml").write_text(text.replace("a6 shoot b1: 10", "a6 shoot b1: 30"))
    app.open_files(tmp_path / "torn.toml")
    app.sees('action 8, "a6 shoot b1: 30": "30" is no roll of d20')
    app.look("game-damaged")
    app.press("Go on from action 7")
    app.sees("Round 1: party is to act", ".game-bar")
    assert len(actions(app)) == 7


def test_unit_cards_are_made_for_a_battle(app):
    app.open_small(SKIRMISH)
    app.press("More")
    app.press("Unit cards")
    app.pick("Cards for", "Both sides of The lane")
    app.sees("b2", ".unit-cards")
    app.look("cards")
    app.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    printed = app.driver.execute_script("return document.querySelector('main').innerText")
    app.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    assert "b2" in printed and "Cards for" not in printed
