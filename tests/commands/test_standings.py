"""`games --group-by`."""

from pathlib import Path

import pytest

from scorpion_cli import Game, solve
from tests.games import BLUNDER, LOSS, WIN, put, record_text

SHORT = solve(Game.from_seed(5).position).moves
CLUB = "".join(
    [
        record_text(BLUNDER, 5, "player: =cy\nreview-accuracy: high\n"),
        record_text(WIN, 5, "Player: bob\nreview-accuracy: 1\n"),
        record_text(LOSS[:2], 42, "player: bob\nreview-accuracy: 0.5\n"),
        record_text(BLUNDER, 5),
        record_text(WIN, 5, "player: <b>ann\n"),
        record_text(SHORT, 5, "player: <b>ann\n"),
        record_text(WIN, 5, "player: dee\n"),
    ]
)


def test_the_most_wins_come_first_then_the_mean_score_then_the_name(scorpion):
    rows = scorpion("games - --group-by PLAYER --json", CLUB).objects
    assert list(rows[0]) == ["group", "games", "won", "mean_score", "fewest_moves", "accuracy"]
    assert [tuple(row.values()) for row in rows] == [
        ("<b>ann", 2, 2, 100, min(len(SHORT), len(WIN)), None),
        ("dee", 1, 1, 100, 52, None),
        ("bob", 2, 1, 51.5, 52, 0.75),
        ("", 1, 0, 25, None, None),
        ("=cy", 1, 0, 25, None, None),
    ]


def test_the_table(scorpion):
    assert scorpion("games - --group-by player --game 1..4", CLUB).out.splitlines() == [
        "player  games  wins  mean score  shortest win  chances kept",
        "bob         2     1        51.5      52 moves           75%",
        "(none)      1     0        25.0             -             -",
        "=cy         1     0        25.0             -             -",
    ]


def test_csv_stays_text(scorpion):
    scorpion("games - --group-by player --game 1 -o a.csv", CLUB)
    heading = "group,games,won,mean_score,fewest_moves,accuracy"
    assert Path("a.csv").read_text("utf-8") == f"\ufeff{heading}\n'=cy,1,0,25.0,,\n"


def test_the_rows_head_a_site_and_count_the_games_before_they_are_merged(scorpion):
    scorpion("games - --group-by player --merge --format html -o site", CLUB)
    standings, games = Path("site/index.html").read_text("utf-8").split("<main>")
    assert "<td>&lt;b&gt;ann</td><td>2</td><td>2</td>" in standings
    assert games.count(".html") == 2


@pytest.mark.parametrize("more", ["--merge", "--format sco", "-o a.sco", "--split a"])
def test_rows_are_no_games(scorpion, more):
    assert "cannot be written as games" in scorpion(f"games - --group-by a {more}", CLUB, 2).err


def test_a_mistake_is_told(scorpion):
    assert "the nearest is player" in scorpion("games - --group-by playr", CLUB).err
    assert "not on the rows" in scorpion("games - --group-by player --sort score", CLUB).err
    assert scorpion("games - --group-by player --where seed=1", CLUB, status=3).out == ""


def test_rows_never_replace_the_games(scorpion):
    path = put("a.sco", CLUB)
    scorpion("games a.sco --group-by player --format csv -o a.sco --force", status=2)
    assert path.read_text("utf-8") == CLUB
