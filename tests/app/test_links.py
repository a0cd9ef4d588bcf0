"""A link alone decides what it shows, and changes nothing that its reader has."""

import pytest
from player import SIDE_A, link_to, study_of


def copy_link(app):
    app.press("Open and save")
    app.press("Copy a link")
    link = app.field("Link").get_property("value")
    app.press("Close")
    return link


def shown_odds(app):
    app.last_answer = None
    return app.odds()


@pytest.mark.parametrize("way", ["new page", "address bar", "paste"])
def test_a_link_shows_its_senders_odds_and_back_the_readers(app_in_each_browser, way):
    app = app_in_each_browser
    app.make_heavy()
    senders, link = shown_odds(app), copy_link(app)
    app.press("How they meet")
    app.type("Distance", "1")
    app.pick("Acts first", "Orc raiders")
    app.sees("distance 1, room 10 to fall back, and Orc raiders acts first")
    readers = shown_odds(app)
    assert readers != senders
    app.press("Study", "nav")
    app.sees("The whole study")
    stored = app.stored()

    {"new page": app.load, "address bar": app.driver.get, "paste": app.paste}[way](link)
    app.shows_study("my-study-2, from a link")
    assert shown_odds(app) == senders
    app.look("link")
    app.driver.back()
    app.shows_study("my-study")
    assert app.stored() == stored
    if way != "new page":
        app.sees("The whole study")
    app.driver.forward()
    app.shows_study("my-study-2, from a link")
    app.driver.refresh()
    assert shown_odds(app) == senders
    app.driver.back()
    app.shows_study("my-study")
    app.press("Duel")
    assert shown_odds(app) == readers
    assert app.stored() == stored


@pytest.mark.parametrize("way", ["address bar", "paste"])
def test_a_link_opens_on_its_senders_screen(app, way):
    app.press("More", "nav")
    app.press("Campaign")
    link = copy_link(app)
    app.press("Audit")
    app.press("Duel")
    {"address bar": app.driver.get, "paste": app.paste}[way](link)
    app.named("button", "Play the campaign")
    assert app.driver.current_url.endswith("#more")


def test_a_change_to_ones_own_link_leaves_the_original(app):
    app.make_heavy()
    link, original = copy_link(app), app.stored()
    app.load(link)
    app.pick("Armor", "medium", SIDE_A)
    app.has("units", "Dwarf guard", "armor", "medium")
    app.shows_study("my-study-2")
    assert original.items() < app.stored().items()
    app.driver.refresh()
    app.until(lambda: app.field("Armor", SIDE_A).get_property("value") == "medium")


def test_a_links_study_is_kept_only_when_that_is_asked(app):
    app.driver.get(link_to(study_of("[units]\nx = {}\ny = {}")))
    app.shows_study("theirs, from a link")
    app.pick("Side a", "y")
    assert app.stored() == {}
    app.keep_linked_study()
    app.script("sessionStorage.clear()")
    app.load()
    app.shows_study("theirs")
    assert app.field("Side a", SIDE_A).get_property("value") == "y"


def test_back_leaves_a_link_whose_text_is_broken(app):
    app.driver.get(link_to(study_of("[units", screen="battle")))
    app.sees("The study's text cannot be read")
    app.driver.back()
    app.shows_study("my-study")


def test_a_link_is_copied_within_the_clicks_own_turn(app):
    app.press("Open and save")
    copied = app.script("""let copied;
        navigator.clipboard.writeText = async (text) => { copied = text; };
        arguments[0].click();
        return copied""", app.named("button", "Copy a link"))
    app.sees("Copied.", "dialog")
    assert copied == app.field("Link").get_property("value")
