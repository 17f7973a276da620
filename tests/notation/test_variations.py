"""Marks and variations."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notation import Comment, ScorpionError, Variation, format_game, read_move
from notation.limits import MAX_MOVES
from notation.moves import MARKS
from notation.record import all_variations
from scorpion_cli import Game
from tests.games import BLUNDER, LOSS, games, played, put, read_one, record_text, written

STUDY = record_text(
    [
        *BLUNDER[:5],
        "9d-4 ??  # the slip",
        "# better:",
        "(1. 10d! 4d-4 (5d-2",
        "?!) 5h-6) # so",
        "5h-6",
    ],
    5,
)
texts = st.text("ab #():!?-", max_size=6).map(str.rstrip)


def refusal(*lines):
    with pytest.raises(ScorpionError) as raised:
        Game.from_record(read_one(record_text(lines)))
    return raised.value.code, raised.value.place[:2]


def test_a_record_holds_a_tree_and_its_moves_are_the_main_line():
    record = read_one(STUDY)
    assert (written(record.moves), record.marks) == ([*BLUNDER[:6], "5h-6"], {5: "??"})
    (better,) = record.variations[5]
    assert (written(better.moves), better.marks) == (["10d", "4d-4", "5h-6"], {0: "!"})
    assert better.variations == {1: [Variation([read_move("5d-2")], {0: "?!"})]}


def test_the_written_form(scorpion, golden):
    out = scorpion("fmt -", STUDY).out
    assert "(10d-1! 4d-4 (5d-2?!) 5h-6  # so" in out
    assert out == golden


def test_replay_shows_them(scorpion):
    assert (
        "  6. 9d-4??\n     # the slip\n     # better:\n     (10d-1!"
        in scorpion("replay -", STUDY).out
    )


@pytest.mark.parametrize(
    ("lines", "code", "place"),
    [
        (["2d-7 (3h-6", " 3h-2)"], "wrong-suit", (5, 2)),
        (["2d-7 (3h-6"], "bad-move", (4, 6)),
        (["(3h-6) 2d-7"], "bad-move", (4, 1)),
        (["2d-7 ((3h-6))"], "bad-move", (4, 7)),
        (["2d-7 ()"], "bad-move", (4, 7)),
        (["2d-7 (3h-6))"], "bad-move", (4, 12)),
        (["2d-7 (3h-8)"], "bad-move", (4, 7)),
        (["! 2d-7"], "bad-move", (4, 1)),
        (["2d-7! ?"], "bad-move", (4, 7)),
        (["2d-7!!!"], "bad-move", (4, 1)),
        (["2d-7 " + "(2d-7 " * 33 + ")" * 33], "too-large", (4, 198)),
    ],
)
def test_a_fault_has_its_code_and_place(lines, code, place):
    assert refusal(*lines) == (code, place)


def test_32_deep_is_read_and_their_moves_count_toward_the_limit():
    assert len(list(all_variations(read_one(record_text(["2d " + "(2d " * 32 + ")" * 32]))))) == 32
    variation = ["(", *["3h-6"] * (MAX_MOVES - 1), ")"]
    assert refusal("2d-7", *variation, "5d-2")[0] == "too-large"


def test_inside_a_variation_a_parenthesis_always_closes():
    record = read_one(record_text(["1) 2d 2) 5d (2. 3 2) 3) 8h!"]))
    assert written(record.moves) == ["2d", "5d", "8h"]
    assert written(record.variations[1][0].moves) == ["3-2"]


@st.composite
def annotated(draw, line, positions, depth=0):
    """Gives a line marks, comments and variations, in the order in which they are written."""
    for index in range(len(line.moves)):
        if index > 3 or draw(st.booleans()):
            continue
        if mark := draw(st.sampled_from(["", *MARKS])):
            line.marks[index] = mark
        line.comments += [Comment(text, index, True) for text in draw(st.lists(texts, max_size=1))]
        for _ in range(draw(st.integers(0, 2 - depth))):
            side = Game.from_position(positions[index])
            for _ in range(draw(st.integers(1, 20))):
                if legal := side.position.legal_moves:
                    side.play(draw(st.sampled_from(legal)))
            variation = Variation(list(side.moves))
            variation.comments = [
                Comment(draw(texts), anchor) for anchor in ("", 0) if draw(st.booleans())
            ]
            draw(annotated(variation, [step.position for step in side.steps], depth + 1))
            line.variations.setdefault(index, []).append(variation)
        line.comments += [Comment(text, index + 1) for text in draw(st.lists(texts, max_size=2))]
    return line


@given(games, st.data())
def test_any_tree_reads_back_the_same(game, data):
    record = data.draw(annotated(game.to_record(), [step.position for step in game.steps]))
    text = format_game(record)
    again = read_one(text)
    for line in (again, *all_variations(again)):
        line.comments = [comment._replace(place=None) for comment in line.comments]
    assert again == record
    assert format_game(Game.from_record(again).to_record()) == text
    assert text.startswith("scorpion: 2\n")


def test_a_program_can_add_and_walk_them():
    game = played(LOSS[:2])
    game.mark("?!")
    game.add_variation(["3h", "5d"])
    assert format_game(game.to_record()).endswith("5d-2?!\n(3h-6 5d-2)\n")
    assert written(game.branch(1).moves) == ["2d-7", "3h-6", "5d-2"]
    for bad in (
        lambda: game.mark("?x"),
        lambda: game.add_variation(["Kh"]),
        lambda: game.branch(0),
    ):
        with pytest.raises(ScorpionError):
            bad()
    game.undo()
    assert (game.marks, game.variations) == ({}, {})
    game.redo()
    assert game.marks == {1: "?!"}
    game.undo()
    game.play("5d")
    assert (game.marks, game.variations) == ({}, {})


@pytest.mark.parametrize(
    "call", ["review a", "solve a", "export a --format sco", "games a --format sco"]
)
def test_every_command_that_writes_a_game_keeps_the_tree(scorpion, call):
    put("a", STUDY)
    out = scorpion(call, status=None).out
    assert "(10d-1! 4d-4 (5d-2?!) 5h-6  # so" in out
    assert Game.from_record(read_one(out)).marks[5] == "??"


@pytest.mark.parametrize("ballast", ["", "# a long game\n" * 400], ids=["short", "long"])
@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("2d! 5d", "2d-7!\n5d-2\n"),
        ("2d # a\n??", "2d-7??  # a\n"),
        ("2d 5d?! undo", "2d-7\n"),
    ],
)
def test_play_keeps_a_mark(scorpion, ballast, typed, end):
    scorpion("play --seed 42 --record a.sco", ballast + typed)
    scorpion("fmt --check a.sco")
    assert Path("a.sco").read_text("utf-8").endswith(end)


def test_play_refuses_a_variation_and_plays_none_of_it(scorpion):
    objects = scorpion("play --seed 42 --json --keep-going", "2d (3h (5d)) 5d", status=1).objects
    assert [each.get("last_move") or each.get("error", {}).get("code") for each in objects] == [
        None,
        "2d-7",
        "bad-move",
        "5d-2",
    ]
