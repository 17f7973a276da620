"""The replay page and the picture, in a real headless Chromium."""

import json
import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.games import BLUNDER, LONGEST_COLUMN, WIN, layout_text, played, record_text

HOSTILE = "</script><script>window.broken = 1</script><img src=x onerror=alert(1)> $title &amp;"
GAME = record_text(WIN, 5, f"'<b>': '{HOSTILE}'\n").replace("5h-3", f"5h-3 # {HOSTILE}")


@pytest.fixture
def show(browser, scorpion):
    """Opens an export. Afterwards, it must have asked for nothing and complained of nothing."""
    page, heard = browser.new_page(), []
    page.on("request", lambda request: heard.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: heard.append(what))
    opened = []

    def export(text, flags="", name="a.html", width=1100):
        scorpion(f"export - -o {name} {flags}", text)
        opened.append(Path(name).resolve().as_uri())
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(opened[-1])
        return page

    yield export
    page.close()
    assert heard == opened


def assert_shows(page, moves_made):
    cards = "columns => columns.map(c => [...c.querySelectorAll('.card')].map(e => e.dataset.card))"
    view = played(WIN[:moves_made], 5).position.masked()
    assert page.locator(".column").evaluate_all(cards) == [list(column) for column in view.columns]
    assert page.input_value("#slider") == str(moves_made)


def test_buttons_keys_slider_and_list_step_through_the_game(show):
    page = show(GAME, "--at 5")
    assert_shows(page, 5)
    for button, at in [("next", 6), ("back", 5), ("last", 52), ("first", 0)]:
        page.click(f"#{button}")
        assert_shows(page, at)
    for key, at in [("ArrowLeft", 0), ("ArrowRight", 1), ("End", 52), ("ArrowLeft", 51)]:
        page.keyboard.press(key)
        assert_shows(page, at)
    page.fill("#slider", "21")
    page.keyboard.press("ArrowRight")
    assert_shows(page, 22)
    page.click("#moves >> text=5h-3")
    assert_shows(page, 2)
    marked = "cards => cards.map(card => card.dataset.card)"
    assert page.locator(".card.turned").evaluate_all(marked) == ["3c"]
    assert page.locator(".card.moved").evaluate_all(marked)[:3] == ["5h", "8h", "9d"]


def test_the_move_list_can_be_reached_by_keyboard_alone(show):
    page = show(GAME, "--at 0")
    for key in ["Tab"] * 6 + ["ArrowDown"] * 2:
        page.keyboard.press(key)
    assert_shows(page, 2)
    assert "5h-3" in page.evaluate("document.activeElement.textContent")


def test_a_records_text_stays_text(show):
    page = show(GAME, "--at 2")
    assert (page.text_content("dt"), page.text_content("dd")) == ("<b>", HOSTILE)
    assert page.text_content("#caption .note") == HOSTILE
    assert page.evaluate("[window.broken, document.images.length]") == [None, 0]


def test_the_page_fits_a_phone(show):
    page = show(GAME, "--at 2", width=320)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_ten_columns_fit_a_phone_and_the_reserve_is_face_up(show):
    page = show("variant: three-blind-mice\nseed: 42\n", width=320)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    boxes = [column.bounding_box() for column in page.locator(".column").all()]
    assert len(boxes) == 10
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(boxes))
    assert page.locator("#stock .card:not(.down, .back)").count() == 2


def test_the_picture_holds_the_longest_column(show):
    page = show(layout_text(LONGEST_COLUMN), name="a.svg")
    edges = "all => all.map(e => e.getBoundingClientRect()).map(box => [box.top, box.bottom])"
    ranks = page.locator("svg > text[font-size='20']").evaluate_all(edges)[1:40]
    assert all(upper[1] <= lower[0] for upper, lower in pairwise(ranks))
    assert ranks[-1][1] < page.locator("svg").bounding_box()["height"]


def test_the_picture_needs_nothing_from_outside(scorpion):
    root = ElementTree.fromstring(scorpion("export --seed 5 --format svg").out)
    assert {node.get("href", "#")[0] for node in root.iter()} == {"#"}


def data_of(page):
    return re.search(r'id="game">(.*)</script>', page)[1]


def test_the_pages_data(scorpion, golden):
    page = scorpion("export - --format html", record_text(["9h-1", "5h-3 # good"], 5)).out
    frames = json.loads(data_of(page))["frames"]
    assert "".join(json.dumps(frame) + "\n" for frame in frames) == golden


def test_the_solvers_notes_show_but_name_no_card_that_was_not_seen(scorpion):
    notes = scorpion("analyze -", record_text(BLUNDER[:6], 5)).out
    assert "Ah-" in notes
    data = data_of(scorpion("export - --format html", notes).out)
    assert "threw the game away" in data
    assert "Ah" not in data
    assert "Ah-" in data_of(scorpion("export - --format html --reveal", notes).out)
