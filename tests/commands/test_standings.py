"""`games --group-by`."""

from pathlib import Path

import pytest

from tests.games import BLUNDER, LOSS, WIN, put, record_text, winning_moves

SHORT = winning_moves(37)
CLUB = "".join(
    [
        record_text(BLUNDER, 5, "player: =cy\nreview-accuracy: high\n"),
        record_text(WIN, 5, "Player: bob\nreview-accuracy: 1\n"),
        record_text(
            LOSS[:2], 42, "player: bob\nundos: 1\noutcome: resigned\nreview-accuracy: 0.5\n"
        ),
        record_text(BLUNDER, 5),
        record_text(WIN, 5, "player: <b>ann\n"),
        record_text(SHORT, 37, "player: <b>ann\n"),
        record_text(WIN, 5, "player: dee\n"),
    ]
)


def test_the_most_wins_come_first_then_the_mean_score_then_the_name(scorpion):
    rows = scorpion("games - --group-by PLAYER --json", CLUB).objects
    assert " ".join(rows[0]) == "group games won mean_score fewest_moves accuracy helped"
    assert [tuple(row.values()) for row in rows] == [
        ("<b>ann", 2, 2, 100, min(len(SHORT), len(WIN)), None, 0),
        ("dee", 1, 1, 100, 52, None, 0),
        ("bob", 2, 1, 51.5, 52, 0.75, 1),
        ("=cy", 1, 0, 25, None, None, 0),
        ("", 1, 0, 25, None, None, 0),
    ]


def test_the_table(scorpion):
    assert scorpion("games - --group-by player --game 1..4", CLUB).out.splitlines() == [
        "player  games  wins  helped  mean score  shortest win  accuracy",
        "bob         2     1       1        51.5      52 moves       75%",
        "=cy         1     0       0        25.0             -         -",
        "(none)      1     0       0        25.0             -         -",
    ]


def test_csv_stays_text(scorpion):
    scorpion("games - --group-by player --game 1 -o a.csv", CLUB)
    heading = "group,games,won,mean_score,fewest_moves,accuracy,helped"
    assert Path("a.csv").read_text("utf-8") == f"\ufeff{heading}\n'=cy,1,0,25.0,,,0\n"


def test_the_rows_head_a_site_and_count_the_games_before_they_are_merged(scorpion):
    scorpion("games - --group-by player --merge --format html -o site", CLUB)
    standings, games = Path("site/index.html").read_text("utf-8").split("<main>")
    assert '>&lt;b&gt;ann</a></td><td data-value="2">2</td><td data-value="2">2<' in standings
    assert games.count(".html") == 3


@pytest.mark.parametrize("more", ["--merge", "--format sco", "-o a.sco", "--split a"])
def test_rows_are_no_games(scorpion, more):
    assert "cannot be written as games" in scorpion(f"games - --group-by a {more}", CLUB, 2).err


def test_a_mistake_is_told(scorpion):
    assert "the nearest is player" in scorpion("games - --group-by playr", CLUB).err
    assert "no column 'date'" in scorpion("games - --group-by player --sort date", CLUB).err
    assert scorpion("games - --group-by player --where seed=1", CLUB, status=3).out == ""


def test_rows_never_replace_the_games(scorpion):
    path = put("a.sco", CLUB)
    scorpion("games a.sco --group-by player --format csv -o a.sco --force", status=2)
    assert path.read_text("utf-8") == CLUB


def standings(scorpion, *games, more=""):
    outcome = scorpion(f"games - --group-by player --json {more}", "".join(games))
    return {row["group"]: row for row in outcome.objects}, outcome.err


def test_among_winners_accuracy_decides_then_the_fewest_moves_and_only_then_the_name(scorpion):
    keys = ["a\nreview-accuracy: 0.7", "b", "c", "d\nreview-accuracy: 1"]
    games = [record_text(WIN, 5, f"player: {each}\n") for each in keys]
    quick = record_text(winning_moves(37), 37, "player: e\n")
    assert len(winning_moves(37)) < len(WIN)
    assert [*standings(scorpion, *games, quick)[0]] == ["d", "a", "e", "b", "c"]
    assert standings(scorpion, *games)[1] == ""
    assert "not all play the same deals" in standings(scorpion, *games, quick)[1]


@pytest.mark.parametrize(
    ("more", "order"),
    [
        ("--sort -player", ["dee", "bob", "=cy", "<b>ann", ""]),
        ("--sort -helped,games", ["bob", "dee", "=cy", "", "<b>ann"]),
        ("--sort -accuracy", ["bob", "<b>ann", "dee", "=cy", ""]),
        ("--reverse", ["", "=cy", "bob", "dee", "<b>ann"]),
        ("--sort moves --limit 1", ["bob"]),
    ],
)
def test_the_rows_can_be_sorted(scorpion, more, order):
    assert [*standings(scorpion, CLUB, more=more)[0]] == order


def test_a_game_that_is_sent_in_twice_counts_once_with_all_that_either_copy_says(scorpion):
    keys = ["ann", "Ann\nreview-accuracy: 0.5\nhints: 1", "ann\nreview-accuracy: 0.5", "bob"]
    games = [record_text(WIN, 5, f"player: {each}\n") for each in keys]
    rows, err = standings(scorpion, *games)
    assert [(r["games"], r["won"], r["helped"], r["accuracy"]) for r in rows.values()] == [
        (1, 1, 1, 0.5),
        (1, 1, 0, None),
    ]
    assert "2 games are passed over" in err
    assert [row["game"] for row in scorpion("games - --unique --json", "".join(games)).objects] == [
        1,
        4,
    ]


def test_a_name_is_one_group_however_it_was_typed(scorpion):
    names = ["Zoë Ray", "ZOË  ray", "Zoe\u0308\u00a0Ray"]
    games = [record_text([], n, f"player: {name}\n") for n, name in enumerate(names)]
    assert [(name, row["games"]) for name, row in standings(scorpion, *games)[0].items()] == [
        ("Zoë Ray", 3)
    ]


@pytest.mark.usefixtures("small_samples")
@pytest.mark.parametrize(
    ("game", "is_rated"),
    [
        (record_text([], 5), False),
        (record_text(WIN[:5], 5), False),
        (record_text(WIN[:5], 5, "outcome: resigned\n"), False),
        (record_text(LOSS[:12], header="outcome: resigned\n"), True),
        (record_text(LOSS), True),
    ],
    ids=["no move", "left", "resigned early", "resigned with no chance", "lost"],
)
def test_to_stop_early_earns_no_accuracy(scorpion, game, is_rated):
    rows, _err = standings(scorpion, scorpion("review -", game).out)
    assert (rows[""]["accuracy"] is not None) == is_rated


def test_an_unfinished_game_gives_no_accuracy_whatever_its_header_says(scorpion):
    assert (
        standings(scorpion, record_text(header="review-accuracy: 1\n"))[0][""]["accuracy"] is None
    )


def test_two_members_who_play_the_same_line_both_count_in_any_group(scorpion):
    games = "".join(record_text(WIN, 5, f"player: {name}\n") for name in ("Пётр", "петр", "Ann"))
    assert scorpion("games - --group-by deal --json", games).last["won"] == 2


def signed(moves, **keys):
    header = "".join(f"{key.strip('_')}: {value}\n" for key, value in keys.items())
    return record_text(moves, 5, header)


@pytest.mark.parametrize(
    ("games", "counted"),
    [
        ([signed(WIN[:9], player="d"), signed(WIN, player="D")], (1, 1, 0)),
        ([signed(WIN, player="d", try_=2), signed(WIN[:9], player="d")], (1, 0, 0)),
        ([signed(WIN, player="d", try_=3), signed(WIN, player="d", try_=2)], (1, 1, 1)),
        ([signed(WIN, player="d", try_=2), signed(WIN, player="d")], (1, 1, 0)),
        ([signed(BLUNDER, player="d"), signed(WIN, player="d")], (1, 0, 0)),
        ([signed(BLUNDER), signed(WIN), signed(WIN)], (2, 1, 0)),
    ],
    ids=["half, then whole", "the lowest try", "helped", "the same line", "the first", "no player"],
)
def test_one_game_counts_for_a_player_and_a_deal(scorpion, games, counted):
    rows, err = standings(scorpion, *games)
    assert [(row["games"], row["won"], row["helped"]) for row in rows.values()] == [counted]
    assert err.startswith("scorpion: note: 1 game ")


def test_a_game_that_is_passed_over_is_in_no_other_group_either(scorpion):
    games = signed(WIN[:9], player="d") + signed(WIN, player="d")
    rows = scorpion("games - --group-by result --json", games).objects
    assert [row["group"] for row in rows] == ["won"]


def test_a_site_marks_the_games_passed_over_and_says_so_above_its_standings(scorpion):
    games = signed(WIN[:9], player="d") + signed(WIN, player="d")
    scorpion("games - --group-by player --format html -o site", games)
    top, listed = Path("site/index.html").read_text("utf-8").split("<main>")
    assert top.index("1 game is passed over") < top.index('<section id="standings">')
    assert ["not counted" in row for row in listed.split("<tr><td>")[1:]] == [True, False]


def test_an_accuracy_is_rounded_as_in_a_list_of_games(scorpion):
    game = record_text(WIN, 5, "player: ann\nreview-accuracy: 0.004\n")
    assert scorpion("games - --group-by player", game).out.split()[-1] == "1%"
