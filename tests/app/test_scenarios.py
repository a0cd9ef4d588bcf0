"""Terrain, dice, orders and missions, as they are set from the forms."""

import tomllib

import browsers
import pytest
from selenium.webdriver import Keys

STUDY = '''
[units]
guard = {}
riders = { type = "cavalry" }
orcs = { ancestry = "orc" }

[armies]
town.units = ["guard", "riders"]
raid.units = ["2 x orcs"]

[[matchups]]
name = "The crossing"
a = "town"
b = "raid"
map = """
WW.+..HH
WW.+.^HH
...+....
RRRFRRRR
MM.+.~~.
M..+..X.
...+.#=#
...+....
"""
'''


def open_battle(app, text=STUDY):
    app.open_small(text)
    app.press("Battle")


def has_row(app, number, row):
    app.until(lambda: tomllib.loads(app.study_text() or STUDY)["matchups"][0]["map"]
              .split()[number - 1] == row, row)


@pytest.mark.parametrize("width, is_dark", [(1280, False), (390, True)])
def test_a_terrain_is_made_painted_and_fought_over(app, width, is_dark):
    browsers.resize(app.driver, width, is_dark=is_dark)
    open_battle(app)
    app.press("New terrain")
    app.name_it("Lava")
    app.has("terrain", "lava", "letter", "L")
    app.pick("Difficult", "yes")
    app.type("Effects", "bleeds 2" + Keys.ENTER)
    app.sees("Lava: difficult; bleeds 2", ".tool-hint")
    app.point_at_tile("F3", "G3")
    has_row(app, 3, "...+.LL.")

    app.type("Letter", "W")
    app.sees("has woods on it, as W", ".toast")
    app.type("Letter", "%")
    has_row(app, 3, "...+.%%.")
    app.look("own-terrain")
    app.press("Delete", ".terrain-editor")
    app.sees("has lava on it", ".toast")
    app.close_message()

    app.press("hill")
    app.point_at_tile("H3")
    has_row(app, 3, "...+.%%H")

    app.press("guard", "[aria-label='Army a']")
    app.press("More")
    app.type("Damage", "2d6+1")
    app.has("units", "guard", "damage", "2d6+1")
    app.press("Close")

    app.press("Watch")
    app.press("Next")
    app.sees("After round 1")
    for words in ("lava: difficult; bleeds 2", "river: only for swimmer"):
        app.sees(words, ".replay .legend")
    assert app.all(".replay [data-terrain=lava]") and not app.all("#errors")
    app.look("own-terrain-watched")


def test_orders_and_missions_are_set_and_follow_a_new_name(app):
    open_battle(app, STUDY + '[prices]\npin = ["orcs = 100"]\n[fixes.units.orcs]\ncost = 900\n')
    app.press("riders", "[aria-label='Army a']")
    app.press("Orders in a battle")
    app.pick("Goes first for", "orcs")
    app.type("Guards", "guard")
    app.type("Arrives in round", "3")
    app.has("units", "riders", {
        "type": "cavalry", "targets": ["orcs"], "guards": "guard", "arrives": 3})
    app.look("orders")
    app.press("Close")

    app.press("Missions")
    app.type("Last round", "8")
    app.type("Tile for raid to hold", "D4")
    app.pick("Unit for town to destroy", "orcs")
    app.has("matchups", 0, "a_destroys", "orcs")
    app.one(".ground .objective")
    app.look("missions")

    app.press("Duel")
    app.pick("Side a", "orcs", "[aria-label='Side a']")
    app.press("Rename", "[aria-label='Side a']")
    app.name_it("raiders")
    app.has("units", "riders", "targets", ["raiders"])
    app.has("matchups", 0, "a_destroys", "raiders")
    app.has("prices", "pin", ["raiders = 100"])
    app.has("fixes", "units", {"raiders": {"cost": 900}})


def test_a_late_unit_keeps_its_entrance_and_stays_off_a_stopped_battle(app):
    open_battle(app, STUDY.replace('"cavalry"', '"cavalry", arrives = 3'))
    app.sees("yet to arrive", ".roster")
    app.press("a1 guard…")
    app.point_at_tile("C7")
    app.has("matchups", 0, "a_at", ["C7", "E8"])
    app.press("a2 riders…")
    app.point_at_tile("A8")
    app.has("matchups", 0, "a_at", ["C7", "A8"])
    app.press("a1 guard…")
    app.point_at_tile("B7")
    app.has("matchups", 0, "a_at", ["B7", "A8"])

    app.press("Watch")
    app.press("Next")
    app.press("Stop here and edit")
    app.has("matchups", 1, "position", "round", 2)
    app.press("One riders more")
    app.until(lambda: app.text(".roster").count("yet to arrive") == 2)
    app.press("a2 riders…")
    app.point_at_tile("H8")
    app.until(lambda: app.text(".roster").count("yet to arrive") == 1)
    assert not app.all("#errors")


def test_the_builder_writes_dice_chances_auras_and_terrain(app):
    app.open_small(STUDY + "[qualities.odd]\n")
    app.press("Workshop")
    app.press("Traits")
    app.press("Help me write one")
    phrases = {
        "+2d6 damage while in_hill 3 times": {
            "What": "damage", "How much": "2d6", "When": "while", "The unit is": "in_hill",
            "How often": "3 times"},
        "inflicts poisoned 25% of the time": {
            "What": "inflicts", "When": "always", "How likely": "25% of the time"},
        "enemies within 2: cannot move": {
            "What": "cannot move", "How likely": "for certain", "For whom": "enemies within 2"},
        "ignores marsh": {
            "What": "ignores", "Which trait or terrain": "marsh", "For whom": "the unit itself"}}
    for phrase, parts in phrases.items():
        for label, part in parts.items():
            (app.type if label == "How much" else app.pick)(label, part)
        app.press(f"Add “{phrase}”")
    app.has("qualities", "odd", "effects", list(phrases))
    app.rest()
    assert not app.all("#errors")
