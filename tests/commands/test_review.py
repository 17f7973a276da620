"""A review of several games."""

import os
from pathlib import Path

import pytest

from scorpion_cli import review
from tests.games import BLUNDER, LOSS, put, read_one, record_text


@pytest.fixture(autouse=True)
def collection(away_from_home):
    put("in/a.sco", record_text(LOSS[:2], header="player: ann\n") + record_text(["9h-9"]))
    put("in/b.sco", record_text(BLUNDER[:4], 5, "Review_Cause: mine\n"))


def test_the_results_and_errors_are_the_same_and_in_order_on_any_number_of_cores(scorpion):
    one, two = (scorpion(f"review in --json --jobs {jobs}", status=1).objects for jobs in (1, 2))
    assert one == two
    assert [(row["file"], row["game"], row.get("slips")) for row in one] == [
        ("in/a.sco", 1, 0),
        ("in/a.sco", 2, None),
        ("in/b.sco", 1, 1),
    ]
    assert (one[0]["header"], one[0]["accuracy"]) == ({"player": "ann"}, 1)


def test_a_game_that_is_not_there_costs_no_result_of_the_games_before_it(scorpion):
    put("two.sco", record_text(LOSS[:1]) * 2)
    rows = scorpion("review two.sco --game 1,2,9 --json --jobs 2", status=2).objects
    assert [row.get("game") for row in rows] == [1, 2, None]


def test_a_reviewed_collection_can_be_picked_from_and_a_later_review_replaces_its_keys(scorpion):
    scorpion("review in -o all.sco --jobs 1", status=1)
    (row,) = scorpion("games all.sco --json --where 'review-slips>0'").objects
    assert set(row["header"]) == {"review-slips", "review-of"}
    assert scorpion("games all.sco --json --where review-cause=deal").last["game"] == 1
    assert scorpion("review all.sco --jobs 1").out == Path("all.sco").read_text("utf-8")


def test_a_page_shows_the_lessons_of_a_record(scorpion):
    reviewed = scorpion("review in/b.sco").out
    (lesson,) = (each.text for each in read_one(reviewed).comments if "lesson" in each.text)
    assert lesson.rpartition("] ")[2][:20] in scorpion("export - --format html", reviewed).out


@pytest.fixture
def stopped_at_the_second(small_samples, monkeypatch):
    def interrupted(game, **options):
        if game.seed == 5:
            raise KeyboardInterrupt
        return review(game, **options)

    monkeypatch.setattr("scorpion_cli.advice.review.review", interrupted)


def test_each_result_is_written_as_it_comes(scorpion, stopped_at_the_second):
    scorpion("review in -o all.sco --jobs 1", status=130)
    assert "ann" in Path("all.sco").read_text("utf-8")


def test_a_review_that_is_stopped_halfway_leaves_the_earlier_file_whole(
    scorpion, stopped_at_the_second
):
    earlier = put("out.sco", record_text(LOSS) * 3)
    scorpion("review in/a.sco in/b.sco -o out.sco --force --jobs 1", status=130)
    assert earlier.read_text("utf-8") == record_text(LOSS) * 3


def test_a_site_that_is_stopped_halfway_leaves_the_earlier_one_whole(
    scorpion, stopped_at_the_second
):
    scorpion("review in --format html -o new --jobs 1", status=130)
    assert not Path("new").exists()
    scorpion("games in --format html -o site", status=None)
    before = {path: path.read_bytes() for path in Path("site").iterdir()}
    scorpion("review in --format html -o site --force --jobs 1", status=130)
    assert len(before) == 3
    assert {path: path.read_bytes() for path in Path("site").iterdir()} == before


def test_several_games_as_html_are_a_site_with_their_slips(scorpion):
    assert "need a folder" in scorpion("review in -o all.html", status=2).err
    scorpion("review in --format html -o site --jobs 1", status=1)
    assert sorted(os.listdir("site")) == ["000001.html", "000002.html", "index.html"]
    assert ">slips</button>" in Path("site/index.html").read_text("utf-8")
    assert "1 move was a slip" in Path("site/000002.html").read_text("utf-8")
    assert "no empty column is left" not in Path("site/000001.html").read_text("utf-8")
    assert "no empty column is left" in Path("site/000002.html").read_text("utf-8")


def test_a_reviewed_site_has_standings_beside_its_graphs_and_russian_lessons(scorpion):
    scorpion("review in --game 1 --format html -o site --group-by player --lang ru --jobs 1")
    standings = Path("site/index.html").read_text("utf-8").partition('id="standings"')[2]
    assert ">ann</a>" in standings.partition("</section>")[0]
    page = Path("site/000002.html").read_text("utf-8")
    assert '"chance":0.' in page and "no empty column is left" not in page
    for flags in ("", "-o a.sco", "--game 1 --json"):
        assert "needs a folder" in "".join(
            scorpion(f"review in --group-by player {flags}", status=2)
        )


def test_one_game_may_have_standings_and_a_key_that_none_has_gets_a_warning(scorpion):
    err = scorpion("review in/a.sco --game 1 --group-by playr --format html -o site").err
    assert "the key 'playr'" in err and Path("site/index.html").exists()


def test_on_a_terminal_several_games_are_a_row_each(terminal, golden):
    put("in/c.sco", record_text([]))
    put("in/d.sco", record_text(BLUNDER, 5))
    screen = terminal("review in --game 1")
    assert screen.end() == 0
    assert "slips: cutting a chain" in screen.text
    assert screen.text == golden


@pytest.mark.parametrize("flags", ["", "--reveal"])
def test_on_a_terminal_one_game_is_a_summary(terminal, flags):
    screen = terminal(f"review in/b.sco {flags}", size=(80, 40))
    assert screen.end() == 0
    assert "1 move was a slip" in screen.text and "left for the K♠" in screen.text
    assert ("▒" in screen.text) != bool(flags)
