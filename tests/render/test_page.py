"""The replay page and the picture, in a real headless Chromium."""

import json
import re
from itertools import pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from notation.cards import PACK, RUNS
from notation.layout import all_cards
from scorpion_cli import Game
from scorpion_cli.engine.spoilers import seen_cards
from tests.games import (
    BLUNDER,
    LONGEST_COLUMN,
    WIN,
    layout_text,
    played,
    put,
    read_one,
    record_text,
    run,
)
from tests.samples import some

HOSTILE = "</script><script>window.broken = 1</script><img src=x onerror=alert(1)> $title &amp;"
GAME = record_text(WIN, 5, f"'<b>': '{HOSTILE}'\n").replace("5h-3", f"5h-3 # {HOSTILE}")


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests, with what it has asked for and complained of."""
    page, heard = browser.new_page(), []
    page.on("request", lambda request: heard.append(request.url))
    for event in ("console", "pageerror", "dialog"):  # a test that reads the canvas is warned of
        page.on(event, lambda what: "getImageData" in str(what) or heard.append(what))
    yield page, heard
    page.close()


@pytest.fixture(scope="module")
def exports():
    """The bytes that each call has written: a review takes a second."""
    return {}


@pytest.fixture
def show(tab, exports, scorpion):
    """Opens an export. Afterwards, it must have asked for nothing and complained of nothing."""
    (page, heard), opened = tab, []
    heard.clear()
    page.emulate_media(color_scheme="light")

    def export(text, flags="", name="a.html", width=1100, height=800, command="export"):
        call = f"{command} - -o {name} {flags}", text
        if call not in exports:
            scorpion(*call)
            exports[call] = Path(name).read_bytes()
        opened.append(put(name, exports[call]).resolve().as_uri())
        page.set_viewport_size({"width": width, "height": height})
        page.goto(opened[-1])
        return page

    yield export
    page.evaluate("0")  # by its answer, all that the page said before has been heard
    assert set(heard) == set(opened)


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
    for key in ["Tab"] * 7 + ["ArrowDown"] * 2:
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


LOST = record_text(BLUNDER, 5)
SIZES = [(360, 640), (640, 360), (1366, 650)]
# The page hears of a change before its next frame. Its policy forbids `wait_for_function`.
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def cards_on(page):
    script = (
        "columns => columns.map(c => [...c.querySelectorAll('.card')].map(e => e.dataset.card))"
    )
    return tuple(map(tuple, page.locator(".column").evaluate_all(script)))


def test_it_opens_at_the_deal_and_a_reload_keeps_the_place(show):
    page = show(GAME)
    assert_shows(page, 0)
    page.fill("#slider", "9")
    page.reload()
    assert_shows(page, 9)


def test_the_verdict_the_marks_and_the_graph_lead_to_the_losing_move(show):
    page = show(LOST, command="review")
    assert "mistake" in page.text_content("#verdict")
    assert page.locator("#moves .mark.bad").all_text_contents() == ["?", "?"]
    page.click("#verdict")
    assert page.text_content("#heading") == "Move 6 of 21: 9d-4?"
    assert "in the tail of the 10♦" in page.text_content("#caption")
    box = page.locator("canvas").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 4.5 / 22, box["y"] + 9)
    assert page.input_value("#slider") == "4"


def test_a_variation_plays_from_the_position_before_the_move_and_leads_back(show):
    page = show(LOST, command="review")
    page.click("#verdict")
    assert page.locator("#choices .choice").all_text_contents() == [
        "The better plan: 5h-6",
        "What goes wrong",  # it starts with the move that the heading names
        "The win",  # it starts with the same move, which is offered once
    ]
    page.click("#choices >> text=The win")
    assert cards_on(page) == played(BLUNDER[:5], 5).position.masked().columns
    assert (
        page.get_attribute(".coming", "data-card"),
        page.get_attribute(".target", "data-card"),
    ) == ("5h", "6h")
    page.keyboard.press("End")
    page.reload()
    assert page.text_content("#heading").startswith("The win, move ")
    assert page.locator("#finished .card").count() == 4
    assert page.locator("#finished .done").count() == 1
    page.click("#leave")
    assert cards_on(page) == played(BLUNDER[:6], 5).position.masked().columns


def test_a_reviewed_page_tells_the_chance_and_the_lesson(show):
    page = show(LOST, command="review")
    page.click("#verdict")
    assert "the better plan, 5h-6" in page.inner_text("#caption")
    page.click("#back")
    assert "such tables can be won" in page.inner_text("#caption")
    chances = page.evaluate("lines[0].frames.map((frame) => frame.chance)")
    assert (0.2 < chances[0] < 0.4, chances[-1], len(chances)) == (True, 0, len(BLUNDER) + 1)


@pytest.mark.parametrize(("width", "height"), some(SIZES))
def test_the_board_and_the_controls_stay_still_and_in_sight(show, width, height):
    wordy = GAME.replace("Jc-5", "Jc-5 # " + "long words " * 200).replace(
        "seed:", f"notes: {'more ' * 300}\nseed:"
    )
    page = show(wordy, width=width, height=height)
    script = """() => [".table", "nav", "#heading"]
        .map(name => document.querySelector(name).getBoundingClientRect().toJSON())"""
    lowest = """Math.max(...[...document.querySelectorAll('.column .card')]
        .map(card => card.getBoundingClientRect().bottom))"""
    first = page.evaluate(script)
    assert all(box["bottom"] <= height and box["right"] <= width for box in first)
    assert first[0]["height"] > height * 0.4
    # All in one call, so that each position is laid out but need not be painted.
    each_step = f"""count => Array.from({{length: count}}, () => {{
        document.body.dispatchEvent(
            new KeyboardEvent("keydown", {{key: "ArrowRight", bubbles: true}}));
        return [({script})(), {lowest}];
    }})"""
    steps = page.evaluate(each_step, len(WIN))
    assert_shows(page, len(WIN))
    for boxes, bottom in steps:
        assert boxes == first
        assert bottom <= first[0]["bottom"]


CONTRASTS = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => channels(colour).slice(0, 3).map((value) => value / 255)
    .map((value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
    .reduce((sum, value, index) => sum + value * [0.2126, 0.7152, 0.0722][index], 0.05);
  const behind = (each) => {
    const colour = getComputedStyle(each).backgroundColor;
    return channels(colour)[3] === 0 ? behind(each.parentElement) : colour;
  };
  return [...document.querySelectorAll("body > :not(script) *")]
    .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((each) => [light(getComputedStyle(each).color), light(behind(each)), each.outerHTML])
    .map(([a, b, name]) => [Math.max(a / b, b / a), name]);
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_a_contrast_of_at_least_4_5(show, scheme):
    page = show(record_text([*BLUNDER[:5], "9d-4?? (10d-1!)", "5h-6"], 5), "--reveal")
    page.emulate_media(color_scheme=scheme)
    for fragment in ("0", "6", "v1-1"):
        page.evaluate(f"location.hash = '{fragment}'; showFragment()")
        ratio, name = min(page.evaluate(CONTRASTS))
        assert ratio >= 4.5, name


def test_what_solve_says_of_hidden_cards_is_shown_only_on_request(scorpion):
    notes = scorpion("solve --seed 17", status=3).out
    assert "face-down 5h" not in scorpion("export - --format html", notes).out
    assert "face-down 5h" in scorpion("export - --format html --reveal", notes).out


def test_a_lesson_stays_lit_along_the_better_plan(show):
    page = show(LOST, command="review")
    page.click("#verdict")
    page.click("#choices >> text=The better plan:")
    page.keyboard.press("ArrowRight")
    assert page.text_content("#heading") == "The better plan, move 6: 5h-6"
    assert "in the tail of" in page.text_content(".lesson")
    assert page.locator('.card.lit[data-card="Jd"]').count() == 1


# For each face-up card: its name, the height of its rank, and whether any of its ink is hidden.
RANKS = """() => [...document.querySelectorAll(".table .card > span")].map((rank) => {
  const pen = document.createElement("canvas").getContext("2d");
  const style = getComputedStyle(rank);
  pen.font = `700 ${style.fontSize} ${style.fontFamily}`;
  const ink = pen.measureText(rank.textContent);
  const [size, line] = [style.fontSize, style.lineHeight].map(parseFloat);
  const [box, pip] = [rank, rank.nextSibling].map((each) => each.getBoundingClientRect());
  const baseline = box.top + (line + ink.fontBoundingBoxAscent - ink.fontBoundingBoxDescent) / 2;
  const points = [
    [box.left + box.width / 2, baseline - ink.actualBoundingBoxAscent + 1],
    [box.left + box.width / 2, baseline + ink.actualBoundingBoxDescent - 1],
    [pip.left + pip.width / 2, pip.top + pip.height / 2],
  ];
  const isSeen = ([x, y]) => document.elementFromPoint(x, y)?.closest(".card") === rank.parentNode;
  return [rank.parentNode.dataset.card, size, points.every(isSeen)];
})"""
LAYOUT = """() => [
  document.querySelector(".column").getBoundingClientRect().left,
  document.querySelector(".column:last-child").getBoundingClientRect().right,
]"""
# For each column: how many joints it has, and the corners of its cards from the base to the end.
LANES = """columns => columns.map(column => [
  column.querySelectorAll(".joint").length,
  [...column.querySelectorAll(".card")].map(card => card.getBoundingClientRect().toJSON()),
])"""
BY_RANK = [card for cards in zip(*RUNS.values(), strict=True) for card in cards]
ALL_BUT_THE_ACES = [" ".join(BY_RANK[:-4]), *BY_RANK[-4:]]
TABLES = {
    "won.sco at move 4": record_text(WIN[:4], 5),
    "a column of 30": record_text("4h-4 7s-3 As-2 8h-7 Ad-7".split(), 287),
    "the longest column": layout_text(LONGEST_COLUMN),
    "all but the aces": layout_text(ALL_BUT_THE_ACES),
    "the same, of ten columns": layout_text(
        [*ALL_BUT_THE_ACES, *[""] * 5], variant="three-blind-mice"
    ),
    "a reserve": "variant: three-blind-mice\nseed: 42\n",
}


@pytest.mark.parametrize("table", TABLES)
def test_every_face_up_card_can_be_read_at_each_size(show, table):
    view = Game.from_record(read_one(TABLES[table])).position.masked()
    page = show(TABLES[table])
    page.add_style_tag(content=".card * { pointer-events: none }")  # a line is taller than its ink
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("steps.last()")
        ranks = page.evaluate(RANKS)
        assert {name for name, _size, _is_seen in ranks} == set(all_cards(view.layout)) - {"??"}
        assert [each for each in ranks if each[1] < 11 or not each[2]] == []
        left, right = page.evaluate(LAYOUT)
        assert left >= 0 and 0.4 * width < right - left
        for joints, cards in page.eval_on_selector_all(".column", LANES):
            turns = [(one, other) for one, other in pairwise(cards) if one["x"] != other["x"]]
            assert len(turns) == joints
            assert all(other["x"] > one["right"] and other["y"] < one["y"] for one, other in turns)
            assert all(
                one["y"] < other["y"] for one, other in pairwise(cards) if one["x"] == other["x"]
            )


@pytest.mark.parametrize("language", ["en", "ru"])
def test_on_a_phone_the_lesson_is_in_sight_and_its_cards_are_lit(show, language):
    page = show(LOST, f"--lang {language}", command="review", width=360, height=640)
    for move, cards in ((4, {"Kc", "Ks", "10h", "8d"}), (6, {"9d", "Jd", "10d"})):
        page.evaluate(f"show({move})")
        box = page.locator(".lesson").bounding_box()
        assert box["y"] + box["height"] <= 640 and page.evaluate("scrollY") == 0
        lit = page.locator(".card.lit").evaluate_all("all => all.map(each => each.dataset.card)")
        assert set(lit) == cards


def test_the_russian_page_is_all_russian(show):
    page = show(LOST, "--lang ru", command="review")
    for fragment in ("#0", "#6", "#12", "#v2-0", "#v2-2"):
        page.evaluate(f"location.hash = '{fragment}'; showFragment()")
        assert re.findall("[A-Za-z]+", page.inner_text("body")) == []


BARS = """() => {
  const canvas = document.querySelector("canvas");
  const { width, height } = canvas;
  const names = ["--good", "--bad", "--soft", "--line"];
  const colours = names.map((name) => getComputedStyle(canvas).getPropertyValue(name));
  return lines[0].frames.map((_, at, all) => {
    const x = Math.floor(((at + 0.45) * width) / all.length);
    const { data } = canvas.getContext("2d").getImageData(x, 0, 1, height);
    const hex = (y) => [0, 1, 2].map((n) => data[4 * y + n].toString(16).padStart(2, 0)).join("");
    const column = Array.from({ length: height }, (_, y) => `#${hex(y)}`);
    return colours.map((colour) => column.filter((each) => each === colour).length);
  });
}"""


def test_the_graph_tells_slips_from_luck_and_shows_where_the_game_died(show):
    page = show(LOST, command="review")
    alive, given_up, dead, shade = zip(*page.evaluate(BARS), strict=True)
    assert [at for at, height in enumerate(given_up) if height] == [4, 6]
    assert all(alive[:6]) and not any(alive[6:]) and not any(shade[:6]) and all(shade[7:])
    assert dead[6] > dead[12] > dead[-1] == 0
    assert show(LOST, name="b.html").locator("#graph").is_hidden()


def test_the_win_of_an_unfinished_game_stops_before_a_hidden_card(show):
    unfinished = record_text(BLUNDER[:6], 5)
    page = show(unfinished, command="review")
    page.click("#verdict")
    page.click("#choices >> text=The win")
    assert page.text_content("#heading") == "The win: 5h-6 comes next"
    assert "since 5h-6 would turn up a card" in page.inner_text("#caption")
    assert numbers_on(page) == {"5h": "1"}
    page = show(unfinished, "--reveal", "b.html", command="review")
    page.click("#verdict")
    page.click("#choices >> text=The win")
    page.keyboard.press("End")
    assert "is won" in page.inner_text("#caption")


def test_a_record_has_one_page_whichever_command_makes_it(scorpion):
    put("r.sco", scorpion("review -", LOST).out)
    scorpion("games r.sco --format html -o site")
    exported = scorpion("export r.sco --format html").out
    in_a_site = Path("site/000001.html").read_text("utf-8")
    assert in_a_site.replace('"hasIndex":true', '"hasIndex":false') == exported
    reviewed = scorpion("review r.sco --format html").out
    assert reviewed == exported and '"givenUp"' in exported
    assert "the better plan, 5h-6" in exported and "was a mistake" in exported


def test_the_way_back_the_address_and_the_focus(show):
    page = show(record_text(["2d-7", "5d-2 (3h-6 5d-2 (8h-4))", "8h-4"]))
    page.evaluate("show(1, lines[2])")
    page.click("#leave")
    assert page.text_content("#heading") == "Move 2 of 3: 5d-2"
    assert "5d-2" in page.evaluate("document.activeElement.closest('.entry').textContent")
    page.click("#choices >> text=Instead")
    assert page.evaluate("document.activeElement.className") == "entry"
    page.evaluate("location.hash = '#v9-3'; showFragment()")
    assert page.text_content("#heading") == "The start"


def test_the_list_of_a_long_game_leads_on(show):
    page = show(layout_text([run("Kh", "2h"), "Ah"]) + "---\n" + "Kh-3 Kh-1\n" * 210)
    page.click("text=Later moves")
    assert page.text_content("#heading").startswith("Move 400 of 420")
    page.click("text=Earlier moves")
    assert page.text_content("#heading").startswith("Move 399 of 420")


def test_a_merged_page_names_the_player_of_each_variation(scorpion):
    players = {"Ann": "9h-1", "Bo (B); jr": "Jc-5", "Cy": "Jc-5"}
    games = (record_text([move], 5, f"player: {name}\nclub: N\n") for name, move in players.items())
    page = scorpion("export - --format html", scorpion("games - --merge", "".join(games)).out).out
    labels = [line["label"] for line in json.loads(data_of(page))["lines"]]
    assert labels == ["", "Bo (B); jr, Cy: Jc-5"]


def test_an_unfinished_game_is_said_to_be_so(scorpion):
    page = scorpion("export - --format html", record_text(WIN[:2], 5)).out
    assert ">Not finished after 2 moves.<" in page


def data_of(page):
    return re.search(r'id="game">(.*)</script>', page)[1]


def test_the_pages_data(scorpion, golden):
    page = scorpion("export - --format html", record_text(["9h-1", "5h-3! # good"], 5)).out
    (line,) = json.loads(data_of(page))["lines"]
    assert "".join(json.dumps(frame) + "\n" for frame in line["frames"]) == golden


def test_a_note_that_only_looks_as_if_it_named_a_card_is_text(scorpion):
    note = "\N{CYRILLIC CAPITAL LETTER TE}c"
    text = record_text(["2d-7", f"# [%verdict] {note} first"])
    assert note in scorpion("export - --format html", text).out


def test_an_export_has_the_solvers_notes_but_names_no_card_that_was_not_seen(scorpion):
    notes = scorpion("review -", record_text(BLUNDER[:6], 5)).out
    page = scorpion("export - --format html", notes).out
    assert "It was a mistake" in page
    assert "Ah" not in data_of(page)


def test_a_page_names_its_player_and_does_not_repeat_a_lesson_as_the_reason(scorpion):
    text = record_text(BLUNDER, 5, "player: Ann <A>\noutcome: forfeit\n")
    page = scorpion("review - --format html", text).out
    assert "<title>Ann &lt;A&gt;: Deal 5" in page
    assert "Why:" not in page
    assert "forfeit" not in scorpion("export - --format html --lang ru", text).out


# A won game of deal 5, whose second slip costs more than its first.
WON_WITH_SLIPS = record_text(
    [WIN[0], f"{WIN[1]}? # [%cost 0.2]", *WIN[2:8], f"{WIN[8]}? # [%cost 0.4]", *WIN[9:]], 5
)


def box_of(page, name):
    return page.eval_on_selector(name, "each => each.getBoundingClientRect().toJSON()")


def test_every_rank_shows_in_a_variation_at_each_size(show):
    columns = [run("Kh", "2h"), "Ah", run("Ks", "2s"), "As", run("Kd", "2d"), "Ad", run("Kc", "3c")]
    start = layout_text([*columns, "", "", ""], "2c Ac", "three-blind-mice", "reserve")
    page = show(start + "---\nAh-1 As-3 (Ad-5)\n")
    page.add_style_tag(content=".card * { pointer-events: none }")
    for (width, height), at in product(SIZES, (0, 1)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(f"show({at}, lines[1])")
        ranks = page.evaluate(RANKS)
        assert {"2c", "Ac", "Kh"} <= {name for name, _size, _is_seen in ranks}
        assert [each for each in ranks if each[1] < 11 or not each[2]] == []


def test_the_arrow_of_a_variation_passes_behind_the_ranks(show):
    page = show(record_text(["9h-1 (Jc-5)"], 5))
    page.evaluate("show(0, lines[1])")
    page.add_style_tag(content=".arrow path { pointer-events: stroke; stroke-width: 2000 }")
    on_top = """all => all.map(each => each.getBoundingClientRect())
        .map(box => document.elementFromPoint(box.x + box.width / 2, box.y + 4).tagName)"""
    assert set(page.eval_on_selector_all(".column .card > span", on_top)) == {"SPAN"}
    assert "path" in page.eval_on_selector_all(".column .back", on_top)


def test_one_click_leads_to_the_worst_slip_and_a_key_or_a_button_to_the_next(show):
    page = show(WON_WITH_SLIPS)
    for click, at in [("#verdict", 9), ("#slip", 2), ("#worst", 9), ("#first", 0)]:
        page.click(click)
        assert_shows(page, at)
    for at in (2, 9, 2):
        page.keyboard.press("s")
        assert_shows(page, at)
    assert show(GAME, name="b.html").locator("#slip").is_hidden()


def test_in_a_low_window_a_tapped_move_is_seen_on_the_board(show):
    page = show(GAME, width=320, height=420)
    move = page.locator("#moves .entry").nth(30)
    page.evaluate("scrollTo(0, 999)")
    move.scroll_into_view_if_needed()
    assert box_of(page, ".table")["top"] < 0
    move.click()
    assert_shows(page, 30)
    assert box_of(page, ".table")["top"] >= 0 and box_of(page, "nav")["bottom"] <= 420


# The elements that are drawn whole: each of their corners is in the window and under no other.
SEEN = """all => all.filter(each => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const corners = [[left + 6, top + 6], [right - 6, bottom - 6]];
  return corners.every(([x, y]) => each.contains(document.elementFromPoint(x, y)));
}).length"""


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_lesson_its_buttons_the_graph_and_several_moves_are_seen_at_once(show, language):
    page = show(LOST, f"--lang {language}", command="review")
    page.click("#verdict")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("show(6)")
        seen = {
            name: page.eval_on_selector_all(name, SEEN)
            for name in (".lesson", ".choice", "#graph", "nav button", ".entry[aria-current]")
        }
        assert list(seen.values()) == [1, 3, 1, 6, 1], (width, seen)
        assert page.eval_on_selector_all(".entry", SEEN) >= 4
        assert page.evaluate("document.documentElement.scrollHeight") == height


def test_the_buttons_are_seen_below_a_lesson_of_any_length(show):
    lesson = f"9h-1? (Jc-5) # [%lesson 9h] {'long words ' * 80}"
    page = show(record_text([lesson], 5), "--at 1")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.eval_on_selector_all(".choice", SEEN) == 1


@pytest.mark.parametrize("at", [0, 20])
def test_the_move_list_stays_where_it_is_when_the_windows_height_changes(show, at):
    page = show(GAME, f"--at {at}")
    page.eval_on_selector("#list", "list => list.scrollTop = 900")
    entry = "#moves li:nth-child(36)"
    before = box_of(page, entry)["top"] - box_of(page, "#list")["top"]
    page.set_viewport_size({"width": 1100, "height": 700})
    page.evaluate(NEXT_FRAME)
    assert box_of(page, entry)["top"] - box_of(page, "#list")["top"] == pytest.approx(before)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_thing_is_said_once(show, language):
    page = show(LOST, f"--lang {language}", command="review")
    for place in ("4, lines[0]", "6, lines[0]", "0, lines[1]", "1, lines[1]", "3, lines[2]"):
        page.evaluate(f"show({place})")
        sentences = re.split(r"[.\n]\s*", page.inner_text("body"))
        worded = [each for each in sentences if len(re.findall(r"[^\W\d]{4,}", each)) > 1]
        assert len(worded) == len(set(worded))
        assert (
            page.locator("#caption .note, .legend, #list .choice").filter(visible=True).count() == 0
        )


def test_a_reason_that_only_repeats_the_lesson_is_left_out(scorpion):
    notes = ["# [%lesson 9h] Карты ждут друг друга.", "# [%why] Карты ждут друг друга."]
    page = scorpion("export - --format html --lang ru", record_text(["9h-1?", *notes], 5)).out
    assert page.count("Карты ждут") == 1


def numbers_on(page):
    """The numbers that are drawn on cards. Each must lie within its card, and be on top."""
    script = """all => all.map(number => {
        const card = number.parentNode;
        const [box, room] = [number, card].map(each => each.getBoundingClientRect());
        const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const isSeen = onTop === number && card.scrollWidth <= card.clientWidth + 1;
        return [card.dataset.card, isSeen && box.left >= room.left ? number.textContent : "unseen"];
    })"""
    return dict(page.eval_on_selector_all(".table .order", script))


# The better plan is the chain Kc-6 Qh-5 10d-6, whose last move turns up a card that is not seen.
SPOILED_CHAIN = record_text("5h-3 9h-3 Jc-5 7d-3 9d-4".split(), 5)


@pytest.mark.parametrize("review_flags", ["", "--reveal"])
def test_a_chain_is_numbered_on_its_cards_and_gives_no_card_away(show, scorpion, review_flags):
    page = show(scorpion(f"review - {review_flags}", SPOILED_CHAIN).out, "--at 5")
    assert numbers_on(page) == {}
    page.click("#choices >> text=The better plan")
    assert page.text_content("#heading") == "The better plan: Kc-6 comes next"
    assert page.locator("#moves li").all_text_contents()[1:] == ["1Kc-6", "2Qh-5", "310d-6"]
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("show(0)")
        assert numbers_on(page) == {"Kc": "1", "Qh": "2", "10d": "3"}
    page.keyboard.press("End")
    assert numbers_on(page) == {"10d": "3"}
    assert page.get_attribute(".target", "data-card") == "Jd"
    game = Game.from_record(read_one(SPOILED_CHAIN))
    data = page.text_content("#game")
    assert [card for card in set(PACK) - seen_cards(game) if re.search(rf"\b{card}\b", data)] == []


def test_a_win_is_numbered_one_chain_at_a_time(show):
    page = show(LOST, command="review")
    page.evaluate("show(0, lines.at(-1))")
    assert numbers_on(page) == {"5h": "1"}
    page.click("#next")
    assert numbers_on(page) == {"2c": "1", "10d": "2"}


@pytest.mark.parametrize(("width", "height"), SIZES[:2])
def test_on_a_phone_the_numbers_hide_no_card_and_push_no_column_away(show, width, height):
    page = show(LOST, command="review", width=width, height=height)
    page.add_style_tag(content=".rank, .pip { pointer-events: none }")
    for at in some(range(page.evaluate("lines.at(-1).end"))):
        page.evaluate(f"show({at}, lines.at(-1))")
        numbers = numbers_on(page)
        assert numbers and "unseen" not in numbers.values(), (at, numbers)
        assert [each for each in page.evaluate(RANKS) if not each[2]] == []
        assert page.eval_on_selector("#columns", "box => box.scrollWidth == box.clientWidth")


def test_a_review_of_version_2_keeps_the_words_that_end_its_lines(scorpion):
    text = record_text(["9h-1? (Jc-5 # [%plan 1] The better plan; next comes 5h-5.", ")"], 5)
    assert "next comes 5h-5" in scorpion("export - --format html", text).out


def test_a_move_that_an_editor_has_spoiled_is_not_drawn(scorpion):
    text = record_text(["9h-1", "# [%plan 0] [%next Zz-9] Mine."], 5)
    data = json.loads(data_of(scorpion("export - --format html", text).out))
    assert [line["frames"][1]["notes"] for line in data["lines"]] == [["Mine."]]


def test_inside_a_variation_the_first_button_goes_to_its_start(show):
    page = show(LOST, command="review")
    page.click("#verdict")
    page.click("#choices >> text=What goes wrong")
    for go_to_the_start in (lambda: page.click("#first"), lambda: page.keyboard.press("Home")):
        page.keyboard.press("End")
        go_to_the_start()
        assert page.text_content("#heading") == "What goes wrong: 9d-4 comes next"
    page.click("#back")
    assert page.text_content("#heading") == "Move 6 of 21: 9d-4?"


@pytest.mark.parametrize(("width", "height"), SIZES[:2])
def test_on_a_phone_whatever_is_tapped_is_large_enough_for_a_finger(show, width, height):
    page = show(LOST, command="review", width=width, height=height)
    sizes = """all => all.filter(each => each.checkVisibility())
        .map(each => [Math.min(each.offsetWidth, each.offsetHeight), each.outerHTML])"""
    for place in ("6", "1, lines.at(-1)"):
        page.evaluate(f"show({place})")
        size, name = min(page.eval_on_selector_all("button, a, input, canvas", sizes))
        assert size >= 44, name
    assert box_of(page, "canvas")["width"] >= 200


def test_only_a_win_is_told_in_green(show):
    def colour(name, text):
        style = show(text, name=name).eval_on_selector("#verdict", "e => getComputedStyle(e).color")
        red, green, _blue = map(int, re.findall(r"\d+", style))
        return "red" if red > 2 * green else "green" if green > 2 * red else "plain"

    games = {"won.html": GAME, "lost.html": LOST, "left.html": record_text(WIN[:3], 5)}
    assert [colour(*each) for each in games.items()] == ["green", "red", "plain"]


def test_no_move_breaks_across_lines(show):
    page = show(record_text([f"9h-1 # {'or else 10d-3, ' * 40}"], 5), "--at 1")
    lines_taken = """note => [...note.childNodes].flatMap(node => node.firstChild ?? node)
        .filter(text => text.data.includes("10d-3")).map(text => {
            const range = document.createRange();
            range.selectNode(text);
            return range.getClientRects().length;
        })"""
    assert page.eval_on_selector("#caption .note", lines_taken) == [1] * 40


def test_the_graph_takes_the_dark_colours_when_the_system_does(show):
    page = show(LOST, command="review")
    alive = [heights[0] for heights in page.evaluate(BARS)]
    page.emulate_media(color_scheme="dark")
    page.evaluate(NEXT_FRAME)
    assert [heights[0] for heights in page.evaluate(BARS)] == pytest.approx(alive, abs=1)


def test_a_title_that_is_cut_says_so_and_long_notes_open_at_their_start(show):
    keys = f"player: {'Иванов ' * 9}\nnotes: {'more ' * 400}\n"
    page = show(record_text(WIN, 5, keys), "--lang ru", width=360, height=640)
    cut = "h1 => [h1.scrollWidth > h1.clientWidth, getComputedStyle(h1).textOverflow]"
    assert page.eval_on_selector("h1", cut) == [True, "ellipsis"]
    scrolled = "list => [list.scrollHeight > list.clientHeight, list.scrollTop]"
    assert page.eval_on_selector("#text", scrolled) == [True, 0]


def test_the_title_names_the_player_of_the_line_that_is_shown(show, scorpion):
    games = record_text(WIN, 5, "player: Ann\n") + record_text(["Jc-5"], 5, "player: Bo\n")
    page = show(scorpion("games - --merge", games).out)
    for line, player in enumerate(("Ann", "Bo")):
        page.evaluate(f"show(1, lines[{line}])")
        assert page.text_content("h1").startswith(f"{player}: Deal 5")


@pytest.mark.parametrize("flags", ["", "--reveal"])
def test_the_legend_has_the_colour_of_the_face_down_cards(show, flags):
    page = show(GAME, flags)
    colour = "each => getComputedStyle(each).backgroundColor"
    legend = page.eval_on_selector(".legend :is(.back, .down)", colour)
    assert legend == page.eval_on_selector(".column .card", colour)


@pytest.mark.parametrize("flags", ["", "--reveal"])
def test_so_has_the_legend_of_a_picture(show, flags):
    page = show(GAME, f"--at 2 {flags}", name="a.svg")
    fill_at = """([x, y]) => document.elementsFromPoint(x, y)
        .find(each => each.tagName === "rect").getAttribute("fill")"""
    swatch = page.locator("rect[width='14']").last.get_attribute("fill")
    assert swatch == page.evaluate(fill_at, [70, 163])  # the base of the first column


def test_a_loss_by_bad_luck_still_names_the_worst_slip(scorpion):
    moves = [*BLUNDER[:3], f"{BLUNDER[3]}?", *BLUNDER[4:]]
    text = record_text(moves, 5, "review-cause: bad-luck\nreview-losing-move: 6\n")
    page = scorpion("export - --format html", text).out
    assert "but by bad luck. The worst slip is move 4, Kc-6.<" in page


def test_a_users_note_is_shown_though_it_has_the_words_of_the_lesson(scorpion):
    text = record_text(["2d-7", "# [%lesson 2d] too soon", "# too soon"])
    (line,) = json.loads(data_of(scorpion("export - --format html", text).out))["lines"]
    assert (line["frames"][1]["lesson"], line["frames"][1]["notes"]) == ("too soon", ["too soon"])
