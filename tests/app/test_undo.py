"""Undo takes back the last change to the open study, and nothing else."""

from player import SIDE_A, SIDE_B
from selenium.webdriver import Keys

GUARD = ("units", "Dwarf guard")


def test_each_study_keeps_its_own_history(app):
    app.make_heavy()
    app.switch_to("my-study")
    app.switch_to("A campaign")
    app.shows_study("campaign")
    assert "Undo" in app.texts("header button:disabled")
    app.switch_to("my-study")
    app.press("Undo", "header")
    app.has(*GUARD, "armor", "light")
    app.switch_to("campaign")
    app.driver.back()
    app.press("Redo")
    app.has(*GUARD, "armor", "heavy")


def test_a_messages_undo_goes_with_its_study(app):
    app.open_small()
    app.set_clock(0)
    app.press("Battle")
    app.press("Delete", ".row-picker.inline")
    app.named("button", "Undo", ".toast")
    app.switch_to("A campaign")
    app.shows_study("campaign")
    assert not app.all(".toast")


def test_what_was_chosen_since_stays_chosen(app):
    app.make_heavy()
    app.pick("Side b", "Trolls")
    app.press("How they meet")
    app.type("Distance", "1")
    app.sees("Terms: distance 1,")
    app.press("Undo")
    app.has(*GUARD, "armor", "light")
    app.rest()
    assert app.field("Side b", SIDE_B).get_property("value") == "Trolls"
    assert app.field("Distance").get_property("value") == "1"


def test_a_choice_that_a_change_made_goes_with_it(app):
    def side_b():
        return app.field("Side b", SIDE_B).get_property("value")

    app.pick("Side b", "Trolls")
    app.press("Rename", SIDE_B)
    app.name_it("Ogres")
    app.until(lambda: side_b() == "Ogres")
    app.press("Undo")
    app.until(lambda: side_b() == "Trolls")
    app.press("Redo")
    app.until(lambda: side_b() == "Ogres")
    app.pick("Side b", "Knights")
    app.press("Undo")
    app.has("units", "Trolls", {"ancestry": "troll"})
    assert side_b() == "Knights"


def test_only_a_run_of_typing_is_undone_as_one(app_in_each_browser):
    app = app_in_each_browser
    app.set_clock(0)
    app.press("Study")
    for play in ("best", "as written"):
        app.pick("Play", play)
        app.has("play", play.replace(" ", "_"))
    for seed in (123, 456):
        app.type("Seed", f"{seed}{Keys.TAB}")
        app.has("seed", seed)
    for path in (("seed", 123), ("seed", 1), ("play", "best")):
        app.press("Undo")
        app.has(*path)


def test_typing_in_two_places_of_the_text_is_two_changes(app_in_each_browser):
    app = app_in_each_browser
    app.set_clock(0)
    app.press("Study")
    app.focus(app.one(".cm-content"))
    app.keys(Keys.DOWN, Keys.END, "23X", Keys.BACKSPACE)
    app.has("seed", 123)
    typed = app.study_text()
    app.keys(Keys.UP, Keys.END, " Mine.")
    app.until(lambda: "Mine." in app.study_text())
    app.press("Undo")
    assert app.study_text() == typed
    app.press("Undo")
    app.has("seed", 1)


def test_another_tabs_change_is_a_step_of_its_own(app):
    app.make_heavy()
    app.switch_to("A campaign")
    app.script("""for (const [key, text] of Object.entries(localStorage)) {
        if (text.includes("my-study")) localStorage.setItem(key,
          text.replace("seed = 1", "seed = 2").replace('"revision":"', '"revision":"other'));
        }""")
    app.switch_to("my-study")
    app.has("seed", 2)
    app.press("Undo")
    app.has("seed", 1)
    app.has(*GUARD, "armor", "heavy")


def test_undo_waits_for_a_change_that_the_engine_has_yet_to_see(app):
    app.make_heavy()
    app.script("""const [menu, undo] = arguments;
        menu.value = "elite";
        menu.dispatchEvent(new Event("change", {bubbles: true}));
        undo.click()""", app.field("Veterancy", SIDE_A), app.named("button", "Undo"))
    app.named("button", "Redo")
    app.has(*GUARD, "armor", "heavy")
    app.has(*GUARD, "veterancy", "regular")
    app.press("Redo")
    app.has(*GUARD, "veterancy", "elite")
