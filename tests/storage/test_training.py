"""The training store, and what `stats --progress` and `drill` make of it."""

import os
import sqlite3
import subprocess
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from notation import read_games
from scorpion_cli import Game, SlipKind, __version__
from scorpion_cli.batch.intervals import chance_of_a_gap
from scorpion_cli.storage.training_store import KeptReview, Slip, Store
from tests.games import BLUNDER, LOSS, played, put, record_text
from tests.programs import SCORPION

STORE = Path("home/training.sqlite")
RESIGNED_HARD_GAME = record_text(
    played([], 5, "hard").position.legal_moves[:1], 5, "variant: hard\noutcome: resigned\n"
)


def progress(scorpion):
    return scorpion("stats --progress --json").last["progress"]


def keep(*reviews):
    """A lost game for each review, which the store has already. The oldest comes first."""
    with closing(Store(__version__, pytest.fail, may_write=True)) as store:
        for seed, review in enumerate(reviews, 100):
            game = Game.from_seed(seed)
            while legal := game.position.legal_moves:
                game.play(legal[0])
            day = date(2026, 12, 24) + timedelta(days=(seed - 100) // 6)
            put(f"home/{seed}.sco", record_text(game.moves, seed, f"date: {day}\n"))
            store.keep_review(game, review)


def with_slip(kept, kind=SlipKind.CUT):
    return KeptReview(kept, [Slip(1, "?", kind, kept)])


def test_progress_rests_on_finished_games_with_no_hint(scorpion):
    assert (progress(scorpion)["games"], os.path.exists("home")) == (0, False)
    put("home/1.sco", record_text(BLUNDER, 5, "undos: 2\n"))
    put("home/2.sco", record_text(LOSS, header="hints: 1\n"))
    put("home/3.sco", record_text(LOSS[:3]))
    found, review = progress(scorpion), scorpion("review home/1.sco --json").last
    assert (found["games"], found["accuracy"], found["earlier_accuracy"]) == (
        1,
        review["accuracy"],
        None,
    )
    assert found["slips"] == {"knot": 0, "cut": 2, "idle": 0, "choice": 0}
    assert sum(found["costs"].values()) == pytest.approx(1 - review["accuracy"])


def test_progress_takes_first_tries_of_one_variant_and_says_what_it_left_out(scorpion):
    resigned = "outcome: resigned\n"
    texts = [
        record_text(LOSS),
        record_text(LOSS),
        record_text(["5h-3"], 5, f"try: 2\n{resigned}"),
        record_text(played([], 6).position.legal_moves[:1], 6, f"hints: 1\n{resigned}"),
        record_text(played([], 7).position.legal_moves[:1], 7, f"head-start: 1\n{resigned}"),
        record_text(played([], 8).position.legal_moves[:1], 8, resigned),
        RESIGNED_HARD_GAME,
    ]
    for number, text in enumerate(texts):
        put(f"home/{number}.sco", text)
    found = progress(scorpion)
    assert [found[key] for key in ("variant", "games", "left_out")] == ["classic", 2, 3]
    out = scorpion("stats --progress").out
    assert "1 game is left out, since it had a hint" in out
    assert "2 games are left out, since you had tried their deals" in out
    assert "1 game is left out, since it did not begin at the deal" in out
    assert "1 game is of another variant" in out
    hard = scorpion("stats --progress --json --variant hard").last["progress"]
    assert [hard[key] for key in ("variant", "games", "left_out")] == ["hard", 1, 0]
    assert [row["variant"] for row in scorpion("stats --json --variant hard").objects] == ["hard"]


def test_the_variant_with_the_most_first_tries_is_taken(scorpion):
    put("home/1.sco", record_text(LOSS, header="hints: 1\n"))
    put("home/2.sco", RESIGNED_HARD_GAME)
    assert progress(scorpion)["variant"] == "hard"


def test_each_kind_of_slip_has_a_habit_of_its_own(scorpion):
    habits = set()
    for kind in SlipKind:
        keep(with_slip(0.5, kind))
        habits.add(scorpion("stats --progress").out.split("costs you most")[1].splitlines()[1])
    assert len(habits - {""}) == len(SlipKind)


def test_the_latest_twenty_stand_beside_the_twenty_before(scorpion, golden):
    random = Random(1)
    earlier = [with_slip(random.uniform(0.2, 0.8), SlipKind.IDLE) for _ in range(20)]
    later = [with_slip(random.uniform(0.6, 1)) for _ in range(19)]
    keep(with_slip(0), *earlier, KeptReview(None, []), *later)
    found = progress(scorpion)
    assert (found["games"], found["change"], found["slips"]["idle"]) == (40, "better", 20)
    assert found["accuracy"] == pytest.approx(sum(each.accuracy for each in later) / 19)
    assert found["earlier_accuracy"] == pytest.approx(sum(each.accuracy for each in earlier) / 20)
    assert scorpion("stats --progress").out == golden


def test_a_gap_that_could_be_chance_is_no_improvement(scorpion):
    keep(*(with_slip(kept) for kept in [0.1, 1] * 10 + [0.1, 1, 1, 0.2] * 5))
    assert (progress(scorpion)["change"], progress(scorpion)["p"] > 0.5) == (None, True)
    assert "could be chance" in scorpion("stats --progress").out


def test_the_chance_of_a_gap_is_that_of_a_count_by_hand():
    assert chance_of_a_gap([1, 1, 1], [0, 0, 0]) == pytest.approx(2 / 20, abs=0.015)
    assert chance_of_a_gap([1] * 20, [1] * 20) == 1


def test_a_review_is_made_once_for_a_games_content_and_this_version(scorpion, monkeypatch):
    keep(with_slip(0.123))
    Path("home/100.sco").rename("home/renamed.sco")
    assert progress(scorpion)["accuracy"] == 0.123
    monkeypatch.setattr("scorpion_cli.commands.stats.__version__", "9")
    assert progress(scorpion)["accuracy"] != 0.123
    with closing(Store("9", pytest.fail, may_write=False)) as store:
        game = Game.from_record(next(read_games("home/renamed.sco")))
        assert store.review_of(game)
        game.undo()
        assert store.review_of(game) is None


def test_ctrl_c_keeps_the_reviews_that_are_done(scorpion, monkeypatch, small_samples):
    def interrupted_at_the_second(reviews, total):
        yield next(reviews)
        raise KeyboardInterrupt

    put("home/1.sco", record_text(BLUNDER, 5))
    put("home/2.sco", record_text(LOSS))
    monkeypatch.setattr("scorpion_cli.commands.stats.games_reviewed", interrupted_at_the_second)
    scorpion("stats --progress", status=130)
    with closing(Store(__version__, pytest.fail, may_write=False)) as store:
        assert [bool(store.review_of(g)) for g in (played(BLUNDER, 5), played(LOSS))] == [
            True,
            False,
        ]


def test_plain_stats_runs_no_search(scorpion, monkeypatch):
    put("home/1.sco", record_text(BLUNDER, 5))
    monkeypatch.delattr("scorpion_cli.solver.packing.GuessSearch.can_win")
    scorpion("stats")
    assert not STORE.exists()


def test_a_players_own_slips_lean_to_the_kind_that_costs_most(scorpion):
    keep(*[with_slip(0.1, SlipKind.IDLE)] * 3, *[with_slip(0.8)] * 3)
    states = scorpion("drill --json --count 6", "skip\n" * 6).objects[:-1]
    seeds = {Game.from_seed(seed).position.masked().line: seed for seed in range(100, 106)}
    assert [seeds[state["line"]] for state in states] == [102, 101, 105, 100, 104, 103]
    assert states[0]["source"] == "your game of 24 December, move 1"


def sql(*statements):
    with closing(sqlite3.connect(STORE)) as db, db:
        return [db.execute(each).fetchall() for each in statements]


def flip_the_top_bit_of(word):
    content = bytearray(STORE.read_bytes())
    content[content.index(word)] |= 0x80
    STORE.write_bytes(content)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: STORE.write_bytes(b"not a database" * 99),
        lambda: STORE.write_bytes(STORE.read_bytes()[:5000]),
        lambda: sql("PRAGMA user_version = 3"),
        lambda: sql("PRAGMA user_version = 0"),
        lambda: sql("DROP TABLE reviews"),
        lambda: sql("UPDATE reviews SET slips = '[[1'"),
        lambda: flip_the_top_bit_of(b"TABLE answers"),
        lambda: flip_the_top_bit_of(b"first_was_right"),
    ],
    ids=[
        *("garbage", "cut short", "newer", "another program's", "no table", "a bad value"),
        *("a damaged keyword", "a damaged name"),
    ],
)
def test_a_store_that_cannot_be_used_is_left_as_it_is(scorpion, small_samples, spoil):
    keep(with_slip(0.5))
    assert sql("PRAGMA user_version") == [[(2,)]]
    spoil()
    before, outcome = STORE.read_bytes(), scorpion("stats --progress --json")
    assert (outcome.last["progress"]["games"], outcome.err.count("is left as it is")) == (1, 1)
    assert STORE.read_bytes() == before


def test_several_programs_may_make_and_fill_the_store_at_once():
    put("home/1.sco", record_text(LOSS))
    call = [SCORPION, "stats", "--progress"]
    programs = [
        subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for _ in range(4)
    ]
    assert [(each.communicate()[1], each.returncode) for each in programs] == [(b"", 0)] * 4
    assert sql("SELECT count(*) FROM reviews") == [[(1,)]]


def test_a_data_folder_may_start_with_two_slashes_as_a_network_path_does(scorpion, monkeypatch):
    monkeypatch.setenv("SCORPION_HOME", f"/{Path('home').resolve()}")
    keep(with_slip(0.5))
    outcome = scorpion("stats --progress --json")
    assert (outcome.last["progress"]["accuracy"], outcome.err) == (0.5, "")
