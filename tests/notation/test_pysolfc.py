"""Saves of PySolFC."""

import io
import pickle
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notation import ScorpionError, deal, read_games
from notation.limits import MAX_MOVES
from scorpion_cli import Game, solve
from tests.games import LOSS, WIN, played, put, random_game, read_one, written
from tests.pysolfc import GAMES, MS, Saved, Table, pickled
from tests.samples import scaled

START = pickled(["PySolFC"])
WON = Table().play(WIN)


def refusal(data):
    with pytest.raises(ScorpionError) as raised:
        Game.from_record(read_one(data))
    return raised.value


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_save_is_the_record_of_its_game(protocol):
    record = read_one(WON.saved("my best\nгод", protocol))
    assert (record.seed, record.variant, record.stock_rule) == (5, "classic", "anytime")
    assert (written(record.moves), record.header) == (WIN, {"notes": "my best\nгод"})


@settings(max_examples=scaled(40))
@given(st.randoms(use_true_random=True), st.sampled_from(list(GAMES)))
def test_any_game_of_the_family_is_read(random, variant):
    game = random_game(random, variant, "reserve" if "mice" in variant else "anytime")
    number = game.seed + MS * (game.seed < 32_000)
    read = Game.from_record(read_one(Table(game.seed, variant, number).play(game.moves).saved()))
    assert (read.seed, read.steps) == (game.seed, game.steps)


def test_undone_moves_are_left_out():
    table = Table().play(WIN[:3])
    table.undone = Table().play(WIN[:5]).history[3:]
    assert written(read_one(table.saved()).moves) == WIN[:3]


@pytest.mark.parametrize(
    ("seed", "number", "kept"),
    [
        ("ms40000", MS + 40_000, "ms40000"),
        (5, MS + 6, None),
        (5, MS + (MS >> 1), None),
        (5, "x", None),
    ],
)
def test_the_deal_number_is_kept_where_it_gives_the_cards(seed, number, kept):
    record = read_one(Table(seed, number=number).saved())
    assert (record.seed, record.layout) == (kept, deal(seed))


def table_with_a_run_left():
    """Deal 5 up to its first finished run, which stays on the table, and an empty column."""
    made = next(n for n, step in enumerate(played(WIN, 5).steps) if step.completed)
    table, position = Table().play(WIN[:made], takes_runs=False), played(WIN[:made], 5).position
    return table, made, position.completed[0], table.stacks.index([], 5)


def test_a_finished_run_may_be_left_and_moved_before_it_is_taken_away():
    table, made, suit, empty = table_with_a_run_left()
    table.move(f"K{suit}", empty)
    assert written(read_one(table.saved()).moves) == WIN[:made]
    table.take_a_run()
    assert written(read_one(table.play(WIN[made:]).saved()).moves) == WIN


def test_a_run_that_is_taken_apart_cannot_be_followed():
    table, _made, suit, empty = table_with_a_run_left()
    table.move(f"7{suit}", empty)
    assert f"the finished run of the K{suit} is taken apart" in refusal(table.saved()).message


def test_a_move_that_our_rules_refuse_is_a_bad_file_with_the_cause():
    error = refusal(Table(42).play([LOSS[0], "3h-2"]).saved())
    assert error.code == "bad-file"
    assert "PySolFC save at move 2: 3h needs the 4h" in error.message


def changed(index, value):
    values = Table().values()
    values[index] = value
    return pickled(values)


def with_step(**step):
    return changed(-5, Saved(history=[[Saved(**step)]], index=1))


BAD = {
    "another game": (changed(5, 673), "not played here"),
    "cut short": (WON.saved()[:-9], "damaged"),
    "two saves": (WON.saved() * 2, "something else follows"),
    "a record after it": (WON.saved() + b"seed: 5", "something else follows"),
    "a card twice": (changed(10, 0), "do not lead back to a deal"),
    "no card": (changed(10, 52), "damaged"),
    "endless stacks": (changed(8, 1 << 60), "damaged"),
    "a step from nowhere": (with_step(ncards=1, from_stack_id=-1, to_stack_id=5), "damaged"),
    "too many cards": (with_step(ncards=9, from_stack_id=6, to_stack_id=5), "damaged"),
    "a comment that is no text": (changed(-6, Saved(comment=[])), "damaged"),
    "a name to import": (START + b"cos\nmkdir\n(S'made'\ntR.", "'os.mkdir', which is no part"),
    "a name from the stack": (changed(7, eval), "'builtins.eval', which is no part"),
    "a huge memo": (START + b"Nr\xff\xff\xff\x7f.", "more memory"),
    "a huge text": (START + b"\x8d" + b"\xff" * 7 + b"\x7f", "damaged"),
    "endless nesting": (START + b"N" + b"\x85" * 20_000 + b".", "nested too deep"),
    "a key that takes years to hash": (
        START + b"}Nq\x09" + b"h\x09\x86q\x09" * 99 + b"Ns.",
        "damaged",
    ),
    "endless marks": (START + b"(" * 20_000, "nested too deep"),
    "endless values": (START + b"(" + b"}" * 20_000, "more memory"),
    "one large state, given again and again": (
        START + b"}q\x09(" + b"".join(b"V%d\nN" % n for n in range(999)) + b"u" + b"}h\x09b" * 999,
        "more memory",
    ),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_save_is_refused_with_its_cause(case):
    data, cause = BAD[case]
    tracemalloc.start()
    error = refusal(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (error.code, cause in error.message, "PySolFC" in error.message) == ("bad-file", 1, 1)
    assert peak < 20 << 20
    assert not Path("made").exists()


def test_a_save_has_the_limits_of_any_game():
    assert refusal(WON.saved("x" * (1 << 20))).code == "too-large"
    table = Table()
    there_and_back = [[table.carry(1, 5, 6)], [table.carry(1, 6, 5)]]
    table.history = there_and_back * (MAX_MOVES // 2 + 1)
    assert "100,000 moves" in refusal(table.saved()).message


def test_a_save_with_any_byte_changed_is_a_game_or_is_refused():
    data, random = Table().play(WIN[:4]).saved(), Random(1)
    codes = set()
    for _ in range(scaled(400)):
        at = random.randrange(24, len(data))
        try:
            Game.from_record(read_one(data[:at] + random.randbytes(1) + data[at + 1 :]))
        except ScorpionError as error:
            codes.add(error.code)
    assert codes == {"bad-file"}


def test_it_is_known_by_its_content_even_byte_by_byte():
    class Slow(io.BytesIO):
        def read1(self, size):
            return super().read(1)

    assert written(next(read_games(Slow(WON.saved()))).moves) == WIN


def test_every_command_takes_one_but_a_folder_is_not_searched(scorpion):
    put("games/a.pso", data := Table().play(WIN[:-2]).saved())
    assert scorpion("replay - --quiet --encoding cp1251", data).out == "playing\n"
    assert scorpion("play games/a.pso --quiet", " ".join(WIN[-2:])).out == "won\n"
    assert len(solve(Game.from_record(read_one(data)).position).moves) == 2
    assert "1 PySolFC save under games is passed over" in scorpion("validate games", status=2).err


@pytest.mark.parametrize(
    "call",
    [
        "fmt a.pso",
        "fmt a.pso --check",
        "deal --format sco -o a.pso --force",
        "play a.pso --record a.pso",
        "play --seed 1 --record a.pso --force",
        "arena first --seeds 1 --record a.pso --force",
        "solve a.pso --format sco -o a.pso --force",
    ],
)
def test_a_save_is_never_written_over(scorpion, call):
    path = put("a.pso", data := Table().play(WIN[:3]).saved())
    assert "is a PySolFC save" in scorpion(call, WIN[3], status=2).err
    assert path.read_bytes() == data


def lost_with_an_empty_column():
    for seed in range(1, 100):
        game = Game.from_seed(seed, "classic", "anytime")
        while game.status == "playing":
            game.play(game.position.legal_moves[0])
        kings = [
            c[0]
            for c, down in zip(*game.position[:2], strict=True)
            if c and c[0].rank == 13 and not down
        ]
        if game.status == "lost" and kings and () in game.position.columns:
            return game, f"{kings[0]}-{game.position.columns.index(()) + 1}"
    return None


def test_shifts_after_the_loss_are_left_out_with_a_notice(scorpion):
    game, shift = lost_with_an_empty_column()
    path = put("a.pso", Table(game.seed).play([*game.moves, shift]).saved())
    outcome = scorpion("replay a.pso --json --quiet")
    assert (outcome.last["status"], outcome.last["moves_made"]) == ("lost", game.moves_made)
    assert "shifts made after the game was lost" in outcome.err
    assert Game.from_record(read_one(path.read_bytes())).moves == game.moves


@pytest.mark.parametrize("is_turned", [True, False])
def test_the_stock_on_a_card_that_was_left_unturned_cannot_be_followed(scorpion, is_turned):
    table = Table().play(WIN[:2])
    table.history[-1] = table.history[-1][: 1 + is_turned]
    put("a.pso", table.play(["deal"]).saved())
    err = scorpion("replay a.pso", status=int(not is_turned)).err
    assert ("at move 3: the stock falls on a card of column 1" in err) != is_turned
    assert scorpion("export a.pso --at 2 --format moves").out.split() == WIN[:2]
