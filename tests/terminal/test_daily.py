"""The daily deal on a terminal, and what is said after a win or a review."""

from scorpion_cli.storage.saved import saved_games
from tests.games import LOSS, WIN, put, record_text, winning_moves


def test_the_daily_deal_goes_on_and_then_says_how_it_went(terminal, scorpion):
    seed = scorpion("deal --daily --json").last["seed"]
    first, *rest = winning_moves(int(seed))
    game = terminal("play --daily")
    assert game.prompts("Tab shows").startswith(f"Daily deal {seed}")
    game.enter(first, "move 1 ")
    game.enter("new daily", "have played today's deal already")
    assert game.end("q\r") == 0
    assert terminal("play --resume").prompts("move 1 ").startswith("Daily deal")
    game = terminal("play --daily")
    assert "move 1 " in game.prompts("goes on from where it stood")
    assert "Wins in a row: 1" in game.enter(" ".join(rest), "You won")
    assert game.end("q\r") == 0
    assert "You won, in" in terminal("play --daily").prompts("have played today's deal already")
    assert [each.game.status for each in saved_games()] == ["won"]
    assert scorpion("play --daily --json").last["moves_made"] == 0


def test_a_first_win_after_many_games_is_no_streak_of_at_least_one(terminal):
    for number in range(30):
        put(f"home/0{number}.sco", record_text(LOSS[:1]))
    game = terminal("play --seed 5")
    game.prompts("Tab shows")
    assert "in a row" not in game.enter(" ".join(WIN), "You won")


def test_stats_has_no_row_for_a_variant_that_was_never_played(scorpion):
    put("home/0.sco", record_text(LOSS))
    out = scorpion("stats").out
    assert "classic" in out and "easy" not in out


def test_a_review_that_goes_to_a_file_says_where_it_is(terminal, scorpion):
    put("a.sco", record_text(WIN, 5))
    game = terminal("review a.sco --at 1 -o game.html")
    assert game.end() == 0
    assert "The review is in game.html" in game.text
    assert scorpion("review a.sco --at 1 -o other.html").out == ""


def test_a_won_games_review_says_that_it_was_won(scorpion, small_samples):
    assert scorpion("review - --json", record_text(WIN, 5)).last["reason"] == "the game was won"
