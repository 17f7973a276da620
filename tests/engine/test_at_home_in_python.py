"""Printing, drawing and copying, as a Python user expects them."""

import copy
import traceback
from xml.etree import ElementTree

import pytest

import notation
from notation import Move, read_move
from scorpion_cli import Game, Position
from tests.games import LOSS, played, read_one


def test_a_position_prints_as_the_players_board_and_its_repr_is_the_tuples(scorpion):
    game = played([])
    assert f"{game}\n" == scorpion("export --seed 42").out
    assert str(game).endswith(f"\n{game.position}")
    assert read_one(str(game.position)).layout == game.position.masked().layout
    assert repr(game.position).startswith("Position(columns=(('5s', ")


def test_a_notebook_is_shown_no_hidden_card():
    game = played(LOSS[:1])
    for shown in (game, game.position):
        described = ElementTree.fromstring(shown._repr_svg_()).findtext("{*}desc")
        assert described.startswith("column 1: ?? ?? ?? 9c Kh 7d 3h;")
    assert game.position._repr_svg_() == game.position.masked()._repr_svg_()


def test_the_repr_of_a_game():
    assert repr(played(LOSS)) == "<Game seed=42 classic/when-stuck moves_made=14 lost>"


@pytest.mark.parametrize("make_copy", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_shares_nothing(make_copy):
    game = played(LOSS[:3])
    game.undo()
    game.add_variation(["3h-6"])
    before, twin = notation.format_game(game.to_record()), make_copy(game)
    twin.variations[1][0].moves.append(read_move("5d-2"))
    twin.header["player"] = "ann"
    twin.mark("!")
    twin.add_comment("x")
    twin.add_variation(["8h-4"])
    assert str(twin.redo().move) == LOSS[2]
    twin.restart()
    twin.play("3h-6")
    assert notation.format_game(game.to_record()) == before
    assert str(game.redo().move) == LOSS[2]


def test_is_legal_takes_any_form_and_any_view():
    position = played([]).position
    assert all(map(position.is_legal, ["2d-7", "2♦", "2d to 3d", read_move("4-7")]))
    assert not any(map(position.is_legal, ["2d-6", "deal", "5s-1", "2d-9", "oops", Move()]))
    view = played([], 5).position.masked()
    with pytest.raises(notation.UnknownCardError):
        view.play("5h-3")
    assert view.is_legal("5h-3")


@pytest.mark.parametrize(
    "call",
    [lambda p: p.is_legal(5), lambda p: p.masked().play("5h-3"), lambda p: Position.from_line("x")],
)
def test_a_traceback_names_a_public_class(call):
    with pytest.raises(notation.ScorpionError) as raised:
        call(played([], 5).position)
    last_line = traceback.format_exception(raised.value)[-1]
    assert last_line.partition(":")[0].rpartition(".")[2] in notation.__all__
