import pytest

from notation import ScorpionError, read_move
from notation.syntax.token_types import Command
from notation.syntax.tokenizer import read_line
from scorpion_cli.prompt.words import command_words

COMMANDS = command_words(on_terminal=False)
SPELLINGS = {
    "9h-3": [
        *("9h-3", "9H-3", "9h - 3", "9h–3", "9h — 3", "9h−3", "9h‑3", "9h>3", "9h -> 3", "9h→3"),
        *("9h to 3", "9hto3", "9h ON 3", "9ч на 3", "9h 3", "9h3", "9h\t3", "9h\u00a03"),
        *("9♥️-3", "9h\u200b-3", "12. 9h-3", "12)9h-3", "9h-3;", "9h-3 # why"),
    ],
    "9h-10h": ["9h-10h", "9h on Th", "9♥ → 10♥", "9ч на 10ч", "9h 10h"],
    "9h": ["9h", "9♡", "1. 9h"],
    "2-5": ["2-5", "2 5", "2 to 5", "2>5", "3. 2 5"],
    "deal": ["deal", "DEAL", "d", "Stock", "ЗАПАС"],
}


def meanings(text, commands=None):
    found = (token.meaning for token in read_line(text, commands).tokens)
    return [m if isinstance(m, Command) else getattr(m, "code", str(m)) for m in found]


@pytest.mark.parametrize(("move", "typed"), SPELLINGS.items(), ids=SPELLINGS)
def test_every_spelling_is_one_move(move, typed):
    assert {text: str(read_move(text)) for text in typed} == dict.fromkeys(typed, move)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d-7 5d-2", ["2d-7", "5d-2"]),
        ("2d-7,5d-2;;d", ["2d-7", "5d-2", "deal"]),
        ("1. 2d 7 2. 5d 2", ["2d-7", "5d-2"]),
        ("1. 2d 2. 5d", ["2d", "5d"]),
        ("2d 5d", ["2d", "5d"]),
        ("2d 3-2", ["2d", "3-2"]),
        ("4 7, 3 2", ["4-7", "3-2"]),
        ("9h, 10h", ["9h", "10h"]),
        ("2d-7#5d-2", ["2d-7"]),
        ("9h 10h", ["ambiguous-move"]),
        ("4 7 3 2", ["bad-move"]),
        ("Kh 5.", ["bad-move"]),
        ("2d-7 oops 5d-2", ["2d-7", "bad-move", "5d-2"]),
    ],
)
def test_a_line_of_a_file(text, expected):
    assert meanings(text) == expected


@pytest.mark.parametrize(
    "text", ["", "9h-", "9h -", "9h-0", "9h-11", "9h 12", "11-1", "9h-3-4", "??-1", "2d-7 5d-2"]
)
def test_what_is_not_one_move_is_refused(text):
    with pytest.raises(ScorpionError) as refusal:
        read_move(text)
    assert refusal.value.code == "bad-move"


@pytest.mark.parametrize(
    ("typed", "guess"),
    [("h9-3", "9h-3"), ("9h=3", "9h-3"), ("1h-3", "Ah-3"), ("5с-2", "5c-2"), ("dael", "deal")],
)
def test_a_slip_is_answered_with_the_nearest_move(typed, guess):
    with pytest.raises(ScorpionError) as refusal:
        read_move(typed)
    assert refusal.value.help == f"did you mean {guess}?"


def test_columns_count_the_characters_as_typed():
    line = read_line("1. 2♦️-7  5d 2 # so")
    assert [line.text[t.column - 1 :][: t.width] for t in line.tokens] == ["2♦️-7", "5d 2"]
    assert line.comment == " so"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("UNDO 3 2d-7", [Command("undo", "3"), "2d-7"]),
        ("undo 2d-7", [Command("undo"), "2d-7"]),
        ("undo hint", [Command("undo"), Command("hint")]),
        ("new #42", [Command("new", "#42")]),
        ("new # another", [Command("new")]),
        ("save My Game.sco # now", [Command("save", "My Game.sco")]),
        ('save "a;b.sco"; hint', [Command("save", "a;b.sco"), Command("hint")]),
    ],
)
def test_commands_take_their_arguments(text, expected):
    assert meanings(text, COMMANDS) == expected
