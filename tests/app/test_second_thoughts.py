"""What happens when someone changes their mind, slips, or tries again."""

import tomllib

import browsers
from player import SIDE_A, SIDE_B, SMALL_TOUR
from selenium.webdriver import ActionChains, Keys

UNEVEN = '''
systems = ["d20"]
units = { gods = { veterancy = "hero", health = 900 }, mice = { health = 1 } }
'''


def test_side_b_stays_when_side_a_changes(app):
    enemy = app.field("Side b", SIDE_B).get_attribute("value")
    app.pick("Side a", "Knights", SIDE_A)
    app.odds()
    assert app.field("Side b", SIDE_B).get_attribute("value") == enemy


def test_a_failed_search_for_a_fight_leaves_the_next_one_free(app):
    app.open_small("trials = 100" + UNEVEN)
    app.press("Watch a fight")
    app.press("One that mice wins")
    app.one("main .problem")
    app.press("Another")
    app.until(lambda: not app.all("main .problem"))


def test_back_leaves_a_text_that_cannot_be_read(app):
    app.press("Battle")
    app.press("Study")
    app.focus(app.one(".cm-content"))
    app.keys("[[")
    app.one("#errors")
    app.driver.back()
    app.sees("The study's text cannot be read")
    assert app.driver.current_url.endswith("#battle")


def test_cells_under_a_title_like_a_key_are_a_sheet(app):
    app.paste("Budget = 5000\nname\tarmor\nKnights\theavy\nPikes\tlight\n")
    app.has("units", "Knights", "armor", "heavy")


def test_a_rename_follows_into_phrases_and_may_change_only_the_case(app):
    app.open_small(UNEVEN + """
        [ancestries.troll]
        like = "ogre"
        [qualities.bane]
        effects = ["+2 damage against troll"]""")
    app.press("Workshop")
    app.pick("Ancestry", "troll (yours)")
    for name in ("Cave Troll", "CAVE troll"):
        app.press("Rename")
        app.name_it(name)
        app.has("ancestries", {name: {"like": "ogre"}})
        app.has("qualities", "bane", "effects", ["+2 damage against cave_troll"])


def test_a_likely_slip_is_told_at_its_field(app):
    app.open_small(UNEVEN + '[ancestries.troll]\nlike = "ogre"\n')
    app.press("Workshop")
    app.pick("Ancestry", "troll (yours)")
    app.type("Effects", "heals 3 unless fire" + Keys.ENTER)
    app.sees('you may mean "heals 3 unless burning"', ".field .warning")


def test_a_count_is_typed(app):
    app.open_small()
    app.press("Battle")
    app.type("How many Elf archers", "3" + Keys.ENTER)
    app.sees("a6 Elf archers", ".roster")


def test_best_plans_are_adopted_with_the_odds_that_they_had(app):
    app.open_small('systems = ["d20"]\n' + SMALL_TOUR.replace("systems =", "# systems ="), 2000)
    app.press("Battle")
    app.sees("With the orders as they stand", ".scoreboard")
    app.press("Best plans")
    app.press("Find both sides' best plans")
    adopt = app.named("button", "Adopt these plans for d20")
    promised = float(app.text(".questions .ends .a b")[:-1])
    app.odds()
    app.activate(adopt)
    assert abs(float(app.odds()["d20"][:-1]) - promised) < 5
    app.sees("With both sides' best plans for d20", ".scoreboard")


def test_a_double_click_acts_once(app):
    app.open_small()
    app.press("Battle")
    ActionChains(app.driver).double_click(app.named("button", "New battle")).perform()
    app.name_it("second")
    app.rest()
    assert len(tomllib.loads(app.study_text())["matchups"]) == 2


def test_on_a_phone_a_swipe_paints_only_when_asked_and_a_units_form_is_in_view(app):
    app.hand = "touch"
    browsers.resize(app.driver, 390)
    app.open_small(SMALL_TOUR.replace('units = ["', 'units = ["35 x Elf archers", "'))
    app.press("Battle")
    app.look("forty-a-side")
    before = app.study_text()
    app.press("cover")
    app.point_at_tile("A6", "B6")
    app.rest()
    assert app.study_text() == before
    app.press("Move and wound")
    app.press("a1 Elf archers…")
    top = app.script("return document.querySelector('.unit-state').getBoundingClientRect().top")
    assert 0 <= top < app.script("return innerHeight") - 100
