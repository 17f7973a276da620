import pytest

from notation import ScorpionError
from scorpion_cli import Game
from tests.games import LOSS, WIN, played, read_one, record_text, written


def test_undo_and_redo_walk_the_line():
    game = played(LOSS)
    game.undo(3)
    assert (game.position, game.status) == (played(LOSS[:11]).position, "playing")
    assert str(game.redo().move) == "deal"
    assert written(game.moves) == LOSS[:12]


def test_a_new_move_ends_what_could_be_redone():
    game = played(["2d-7"])
    game.undo()
    game.play("3h-6")
    with pytest.raises(ScorpionError, match="no undone move"):
        game.redo()


@pytest.mark.parametrize(("made", "count"), [(0, 1), (2, 3), (2, 0), (2, -1)])
def test_an_undo_that_cannot_be_done_changes_nothing(made, count):
    game = played(LOSS[:made])
    with pytest.raises(ScorpionError) as raised:
        game.undo(count)
    assert (raised.value.code, game.moves_made) == ("bad-command", made)


def test_a_won_game_can_be_restarted():
    game = played(WIN, 5)
    game.restart()
    assert game.position == Game.from_seed(5).position


@pytest.mark.parametrize(("at", "made"), [(None, 14), (0, 0), (3, 3), (14, 14), (-1, 13), (-14, 0)])
def test_at_picks_a_position(at, made):
    assert Game.from_record(read_one(record_text(LOSS)), at).moves_made == made


def test_moves_after_at_are_not_played():
    assert Game.from_record(read_one(record_text(["2d-7", "2d-7"])), 1).moves_made == 1


def test_an_illegal_move_in_a_record_has_its_place():
    with pytest.raises(ScorpionError) as raised:
        Game.from_record(read_one(record_text(["2d-7, 3h-2"])))
    assert (raised.value.code, raised.value.place[:2]) == ("wrong-suit", (4, 7))


def test_the_moves_must_lead_to_the_stated_result():
    with pytest.raises(ScorpionError) as raised:
        Game.from_record(read_one(record_text(LOSS[:-1], header="result: lost\n")))
    assert (raised.value.code, raised.value.place.line) == ("wrong-result", 3)


def test_a_record_holds_the_line_that_stands_with_its_comments():
    game = Game.from_record(read_one(record_text(["2d # stays", "5d # goes"], header="a: b\n")))
    game.undo()
    game.play("3h", comment="new")
    record = game.to_record()
    assert (written(record.moves), record.header) == (["2d-7", "3h-6"], {"a": "b"})
    assert [(c.text, c.anchor) for c in record.comments] == [(" stays", 0), (" new", 1)]


def test_a_game_cut_short_drops_what_its_header_said_of_the_end():
    keys = "player: ann\noutcome: resigned\nreview-losing-move: 2\n"
    record = read_one(record_text(["2d-7", "5d-2", "(3h-6)"], header=keys))
    whole = Game.from_record(record, 2)
    assert whole.is_finished and whole.header == record.header
    for cut in (Game.from_record(record, 1), whole.branch(1)):
        assert not cut.is_finished
        assert cut.to_record().header == cut.stated_record().header == {"player": "ann"}
