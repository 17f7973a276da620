"""The index of `games --format html`, in a real headless Chromium."""

from itertools import pairwise
from pathlib import Path

import pytest

from tests.conditions import CONDITIONS, GAMES
from tests.games import BLUNDER, LOSS, WIN, put, record_text

HOSTILE = "<img src=x onerror=alert(1)>$rows"
FOLDER = "games/of/the/club/in/a/folder/with/a/very/long/name"


@pytest.fixture
def index(browser, scorpion):
    """At a phone's size. Afterwards, it must have complained of nothing."""
    put(f"{FOLDER}/a.sco", record_text(WIN, 5, f"player: '{HOSTILE}'\nreview-accuracy: 1\n"))
    put(f"{FOLDER}/b.sco", record_text(LOSS[:9], header="player: Ann Lee\nreview-accuracy: 0.5\n"))
    reviewed = "review-accuracy: 0.25\nreview-cause: mistake\n"
    put(f"{FOLDER}/nearly-won.sco", record_text(BLUNDER, 5, reviewed))
    put(f"{FOLDER}/z.sco", record_text() * 40)
    scorpion("games games --group-by player --format html -o site")
    context, heard = browser.new_context(viewport={"width": 360, "height": 640}), []
    page = context.new_page()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: heard.append(what))
    page.goto(Path("site/index.html").resolve().as_uri())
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
    index.fill("#filter", "playr=x")
    assert index.text_content("#count") == "no column is named playr"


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


def test_the_russian_standings_fit_a_phone(index, scorpion):
    scorpion("games games --group-by player --format html -o site --force --lang ru")
    index.reload()
    assert "побед" in index.text_content("#standings")
    assert index.eval_on_selector("#standings", "box => box.scrollWidth <= box.clientWidth")


def test_every_key_has_a_column_and_the_accuracy_is_a_share(scorpion):
    games = record_text() * 201 + record_text(header="club: North\nreview-accuracy: 0.49\n")
    scorpion("games - --format html -o site", games)
    page = Path("site/index.html").read_text("utf-8")
    assert ">club</button>" in page and "<td>North</td>" in page
    assert ">accuracy</button>" in page and ">49%</td>" in page


def test_the_filter_picks_what_where_does(index, scorpion):
    scorpion(f"games {put('a.sco', GAMES)} --format html -o site --force")
    index.reload()
    for condition, numbers in CONDITIONS.items():
        index.fill("#filter", condition.replace("~Ë R", '~"Ë R"'))  # a space would end it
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


@pytest.mark.parametrize("by_the_link", [True, False])
def test_coming_back_from_a_game_shows_the_same_rows(index, by_the_link):
    link = index.locator("main a").nth(36)
    link.scroll_into_view_if_needed()
    before = link.bounding_box()
    link.click()
    index.wait_for_url("**/000037.html*")
    index.click("#index") if by_the_link else index.go_back()
    index.wait_for_url("**/index.html*")
    assert link.bounding_box() == pytest.approx(before, abs=1)
