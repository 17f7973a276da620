"""The index of `games --format html`, in a real headless Chromium."""

from pathlib import Path

from tests.games import BLUNDER, LOSS, WIN, record_text

HOSTILE = "<img src=x onerror=alert(1)>$rows"


def test_the_index_sorts_filters_and_leads_to_each_game(browser, scorpion):
    games = (
        record_text(WIN, 5, f"player: '{HOSTILE}'\n")
        + record_text(LOSS[:9])
        + record_text(BLUNDER, 5)
    )
    scorpion("games - --format html -o site", games)
    page, heard = browser.new_page(viewport={"width": 360, "height": 640}), []
    for event in ("request", "console", "pageerror", "dialog"):
        page.on(event, lambda what: heard.append(getattr(what, "url", what)))
    page.goto(index := Path("site/index.html").resolve().as_uri())

    def shown():
        return "".join(page.locator("tbody a").all_text_contents())

    assert (shown(), page.text_content("tbody td:last-child")) == ("123", HOSTILE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for order in ("231", "132"):
        page.click("th >> text=moves")
        assert shown() == order
    page.fill("#filter", "LOST classic")
    assert (shown(), page.text_content("#count"), heard) == ("3", "1 of 3", [index])
    page.click("tbody td >> text=lost")
    page.wait_for_url("**/000003.html*")
    assert "Deal 5" in page.text_content("h1")
    page.close()
