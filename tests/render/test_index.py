"""The index of `games --format html`, in a real headless Chromium, and the way back in Firefox."""

import time
from itertools import pairwise
from pathlib import Path

import pytest

from tests.conditions import CONDITIONS, GAMES
from tests.games import BLUNDER, LOSS, WIN, put, record_text

HOSTILE = "<img src=x onerror=alert(1)>$rows"
FOLDER = "games/of/the/club/in/a/folder/with/a/very/long/name"


@pytest.fixture
def site(scorpion):
    """The address of a site's index."""
    put(f"{FOLDER}/a.sco", record_text(WIN, 5, f"player: '{HOSTILE}'\nreview-accuracy: 1\n"))
    put(f"{FOLDER}/b.sco", record_text(LOSS[:9], header="player: Ann Lee\nreview-accuracy: 0.5\n"))
    reviewed = "review-accuracy: 0.25\nreview-cause: mistake\n"
    put(f"{FOLDER}/nearly-won.sco", record_text(BLUNDER, 5, reviewed))
    put(f"{FOLDER}/z.sco", record_text() * 40)
    scorpion("games games --group-by player --format html -o site")
    return Path("site/index.html").resolve().as_uri()


@pytest.fixture
def index(browser, site):
    """At a phone's size. Afterwards, it must have complained of nothing."""
    context, heard = browser.new_context(viewport={"width": 360, "height": 640}), []
    page = context.new_page()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: heard.append(what))
    page.goto(site)
    yield page
    context.close()
    assert heard == []


def names(page):
    return [name.rpartition("/")[2][0] for name in page.locator("main a").all_text_contents()]


def test_a_filter_can_name_its_column_and_text_stays_text(index):
    assert index.text_content("main td:nth-child(3)") == HOSTILE
    for typed, found in {
        "won": "an",
        "result=won": "a",
        "result=won, moves<60": "a",
        "result=won,moves<60;": "a",
        "точность<0,7, moves>9": "n",
        "deal=5 stock=when stuck won": "an",
        "STATUS != playing moves_made > 30": "a",
        'player="ann lee"': "b",
        "player=Ann Lee moves>0": "b",
        "player~LEE": "b",
        "review-accuracy<=0.5": "bn",
        "review-accuracy>40%": "ab",
        "accuracy>40": "ab",
        "accuracy<=50%": "bn",
        "player=“Ann Lee”": "b",
        '"lost by"="a mistake"': "n",
        "lost by=a mistake accuracy < 30%": "n",
        "cause=mistake": "n",
        "deal=5 stock=when-stuck lost": "n",
    }.items():
        index.fill("#filter", typed)
        assert (typed, "".join(names(index))) == (typed, found)
    assert index.text_content("#count") == "1 of 43"
    assert index.locator("#problem").is_hidden()


def test_a_filter_that_finds_nothing_names_the_cause(index, scorpion):
    scorpion(f"games {put('a.sco', GAMES)} --format html -o site --force")
    index.reload()
    for typed, cause in {
        "won playr=x": "No column is named “playr”.",
        "date>20260105": "cannot read “20260105” as a date",
        "date=5.1.2026": "as in 2026-01-05",
        "date<2026-02-30": "as a date",
        "date>03/08/2026": "as a date",
        "moves<6o": "cannot read “6o” as a number",
        "deal>1,500": "as a number",
        "moves>1 result=wan": "No game matches “result=wan”.",
        "won zzz": "No game matches “zzz”.",
        "result=won moves<5": "all parts of the filter at once",
        '= "" <': "No game matches",
    }.items():
        index.fill("#filter", typed)
        assert (typed, names(index)) == (typed, [])
        assert cause in index.inner_text("#problem")
        box = index.locator("#problem").bounding_box()
        assert box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 640


def test_the_view_is_kept_in_the_address_and_each_page_leads_back_to_it(index):
    index.fill("#filter", "moves>0")
    for order in ("bna", "anb"):
        index.click("main th >> text=moves")
        assert "".join(names(index)) == order
    for go_back in (index.go_back, lambda: index.click("#index"), index.reload):
        if go_back != index.reload:
            index.click("main a >> text=nearly-won")
            index.wait_for_url("**/000003.html*")
            index.click("#next")
        go_back()
        index.wait_for_url("**/index.html#*")
        assert ("".join(names(index)), index.input_value("#filter")) == ("anb", "moves>0")


def test_the_name_the_result_and_the_headings_are_always_seen(index):
    index.evaluate("scrollTo(0, 9999); document.querySelector('main').scrollTo(9999, 9999)")
    is_seen = """(cell) => {
        const range = document.createRange(), text = cell.querySelector("bdi, button") ?? cell;
        range.setStart(text.firstChild, Math.max(0, text.textContent.length - 7));
        range.setEnd(text.firstChild, text.textContent.length);
        const { left, right, top, bottom } = range.getBoundingClientRect();
        const at = (x) => cell.contains(document.elementFromPoint(x, (top + bottom) / 2));
        return at(left + 1) && at(right - 1);
    }"""
    for row in ("main thead tr", "main tbody tr:last-child"):
        assert [index.eval_on_selector(f"{row} > :nth-child({n})", is_seen) for n in (1, 2)] == [
            1,
            1,
        ]
    assert index.evaluate("document.documentElement.scrollWidth") == 360
    assert index.eval_on_selector("#standings", "box => box.scrollWidth <= box.clientWidth")


def test_a_link_behaves_as_anywhere_and_a_row_is_text(index):
    with index.context.expect_page() as opened:
        index.click("main a >> text=a.sco", modifiers=["Control"])
    opened.value.wait_for_url("**/000001.html*")
    index.dblclick("main td >> text=lost", position={"x": 12, "y": 16})
    assert (index.evaluate("getSelection().toString().trim()"), "index" in index.url) == ("lost", 1)


def test_a_phone_keeps_the_player_by_the_name_and_the_headings_apart_with_no_rows(index):
    shown = "each => getComputedStyle(each, '::after').content"
    assert index.eval_on_selector("main tr:nth-child(2) td:first-child small", shown) == '"Ann Lee"'
    index.fill("#filter", "zzz")
    edges = "all => all.map(each => each.getBoundingClientRect()).map(box => [box.left, box.right])"
    boxes = index.eval_on_selector_all("main th:not([hidden])", edges)
    assert all(left[1] <= right[0] + 1 for left, right in pairwise(boxes))


# For each heading and cell: the size of its letters, the box of its ink, and its row.
STANDINGS_INK = """cells => cells.map(cell => {
    const range = document.createRange();
    const holder = cell.firstElementChild ?? cell;
    range.selectNodeContents(holder);
    const size = parseFloat(getComputedStyle(holder).fontSize);
    return {size, row: cell.parentNode.rowIndex, ...range.getBoundingClientRect().toJSON()};
})"""


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_standings_can_be_read_on_a_phone(index, scorpion, language):
    scorpion(f"games games --group-by player --format html -o site --force --lang {language}")
    index.reload()
    cells = index.eval_on_selector_all("#standings :is(th, td)", STANDINGS_INK)
    assert min(cell["size"] for cell in cells) >= 12
    assert all(cell["left"] >= 0 and cell["right"] <= 360 for cell in cells)
    assert index.eval_on_selector("#standings", "box => box.scrollWidth <= box.clientWidth")
    for one, other in pairwise(cells):
        is_beside = one["row"] == other["row"] and other["top"] < one["bottom"]
        assert not is_beside or other["left"] - one["right"] >= 6
    right_edges = [round(cell["right"]) for cell in cells]
    assert right_edges[2:8] == right_edges[10:16]  # each figure stands under its heading


def test_a_game_that_is_not_counted_says_so_under_its_name(index):
    note = "each => [getComputedStyle(each, '::after').content, each.offsetHeight > 10]"
    assert index.eval_on_selector("main em", note) == ['"not counted"', True]
    notice = index.locator(".doubt").first.bounding_box()
    assert notice["y"] + notice["height"] <= index.locator("#standings").bounding_box()["y"]


def test_a_list_starts_at_its_top_once_it_is_sorted_or_filtered(index):
    def first_row_stands_under_the_headings():
        headings = index.locator("main th").first.bounding_box()
        row = index.locator("main td").first.bounding_box()
        return row["y"] == pytest.approx(headings["y"] + headings["height"], abs=1)

    for change in (
        lambda: index.click("main th >> text=moves"),
        lambda: index.fill("#filter", "s"),
    ):
        index.eval_on_selector("main", "box => box.scrollTop = 600")
        assert not first_row_stands_under_the_headings()
        change()
        assert first_row_stands_under_the_headings()


def test_every_key_has_a_column_and_the_accuracy_is_a_share(scorpion):
    games = record_text() * 201 + record_text(header="club: North\nreview-accuracy: 0.49\n")
    scorpion("games - --format html -o site", games)
    page = Path("site/index.html").read_text("utf-8")
    assert ">club</button>" in page and "<td>North</td>" in page
    assert ">accuracy</button>" in page and ">49%</td>" in page


def test_the_filter_picks_what_where_does(index, scorpion):
    scorpion(f"games {put('a.sco', GAMES)} --format html -o site --force")
    index.reload()
    for condition, numbers in (CONDITIONS | {"O’Neil": [9]}).items():
        index.fill("#filter", condition)
        found = [int(name[-1]) for name in index.locator("main a").all_text_contents()]
        assert (condition, found) == (condition, numbers)


def test_three_clicks_lead_to_the_worst_move_of_whoever_played_best(index, scorpion):
    slipped = [*WIN[:8], f"{WIN[8]}? # [%cost 0.3]", *WIN[9:]]
    games = [
        record_text(WIN, 5, "player: Al\nreview-accuracy: 0.6\n"),
        record_text(WIN, 5, "player: Bo\nreview-accuracy: 0.6\n"),
        record_text(LOSS, header="player: Cy Dee\nreview-accuracy: 1\n"),
        record_text(slipped, 5, "player: Cy Dee\nreview-accuracy: 0.7\n"),
    ]
    scorpion("games - --group-by player --format html -o site --force", "".join(games))
    index.reload()
    places = index.locator("#standings td:nth-child(-n + 2)")
    assert places.all_text_contents() == ["1=", "Al", "1=", "Bo", "3", "Cy Dee"]
    index.click("#standings th >> text=mean score")
    index.click("#standings th >> text=mean score")
    assert places.all_text_contents()[:2] == ["3", "Cy Dee"]  # as text, 100.0 would be first
    index.click("#standings th >> text=accuracy")
    index.click("#standings a")
    assert index.text_content("#count") == "2 of 4"
    index.click("main a")
    index.click("#worst")
    assert index.text_content("#heading") == f"Move 9 of 52: {WIN[8]}?"


# Each script is one expression, so that both browsers can be handed it.
ARRANGE = """(() => {
    const heading = (table, text) => [...document.querySelectorAll(`${table} th`)]
        .find(each => each.textContent === text);
    heading("#standings", "games").click();
    heading("main", "moves").click();
    document.querySelector("main").scrollTo(150, 900);
    scrollTo(0, 200);
})()"""
SCROLL_ON = "document.querySelector('main').scrollBy(20, 60)"
LINK = "main tbody tr:nth-child(17) a"
VIEW = f"""document.querySelector("#count")?.value && {{
    standings: [...document.querySelectorAll("#standings a")].map(each => each.textContent),
    focus: document.activeElement.textContent.slice(-9),
    corners: ["{LINK}", "main tbody tr:nth-child(17) td:nth-child(5)"]
        .map(name => document.querySelector(name).getBoundingClientRect())
        .map(box => [Math.round(box.x), Math.round(box.y)]),
}}"""
IS_A_GAME = "Boolean(document.querySelector('.card'))"


def check_the_way_back(evaluate, click, go_back, go_forward):
    def becomes(script, wanted):
        deadline = time.monotonic() + 10
        while (found := evaluate(script)) != wanted and time.monotonic() < deadline:
            time.sleep(0.02)
        assert found == wanted

    unsorted = evaluate(VIEW)
    evaluate(ARRANGE)
    left = evaluate(VIEW) | {"focus": evaluate(f"document.querySelector('{LINK}').text.slice(-9)")}
    assert left["standings"] != unsorted["standings"]
    assert left["corners"][1][0] == unsorted["corners"][1][0] - 150
    for come_back in (go_back, lambda: click("#index")):
        click(LINK)
        becomes(IS_A_GAME, True)
        click("#last")
        come_back()
        becomes(VIEW, left)
    click(LINK)
    becomes(IS_A_GAME, True)
    go_back()
    becomes(VIEW, left)
    evaluate(SCROLL_ON)
    becomes("location.hash.includes('down=960')", True)
    left = evaluate(VIEW)
    go_forward()
    becomes(IS_A_GAME, True)
    go_back()
    becomes(VIEW, left)


def test_coming_back_from_a_game_finds_all_as_it_was_left(index):
    def click(name):
        with index.expect_navigation():
            index.click(name, force=True)

    check_the_way_back(index.evaluate, click, index.go_back, index.go_forward)


def test_so_it_does_in_firefox(site, firefox):
    firefox.set_window_rect(width=500, height=720)  # its window can be no narrower
    firefox.navigate(site)
    check_the_way_back(
        evaluate=lambda script: firefox.execute_script(f"return {script}"),
        click=lambda name: firefox.find_element("css selector", name).click(),
        go_back=firefox.go_back,
        go_forward=firefox.go_forward,
    )
