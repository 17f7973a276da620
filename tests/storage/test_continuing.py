"""`--record` on the file that is being continued loses nothing that the file held."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from notation import Comment, Record, deal, format_game, read_games
from notation.record import all_variations
from scorpion_cli import Game
from tests.commands.test_reads_again import random_line
from tests.games import LOSS, WIN, put, read_one, record_text, written
from tests.programs import SCORPION, run_program
from tests.samples import scaled
from tests.storage.typing_in import run_typed

STUDY = record_text(
    [*LOSS[:2], "8h-4?!  # too soon", "(3h-6! 8h-4 (6d-1))", "# and then", "3h-6"],
    header="player: Ann\nreview-slips: 1\n",
)
CONTINUE = "play a.sco --record a.sco"


def body():
    return Path("a.sco").read_text("utf-8").partition("---\n")[2]


def holdings(line, before=()):
    """Each move, mark and comment of a tree, with the moves that lead to it."""
    paths = [(*before, *written(line.moves[:count])) for count in range(len(line.moves) + 1)]
    found = Counter((path, "move") for path in paths[1:])
    found.update((paths[index + 1], mark) for index, mark in line.marks.items())
    found.update((paths[each.position], each.text) for each in line.comments)
    for index, variations in line.variations.items():
        for variation in variations:
            found += holdings(variation, paths[index])
    return found


@pytest.mark.parametrize(
    "typed", ["", "restart", "undo 2", "undo\nredo", "restart 2d-7", "6d-1\nundo"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_beginning_of_the_files_line_leaves_it_as_it_is(typed, encoding):
    path = put("a.sco", STUDY.encode(encoding))
    run_typed(CONTINUE, typed)
    assert path.read_bytes() == STUDY.encode(encoding)


@pytest.mark.parametrize(
    ("flags", "typed"), [("", "undo 3 3h-6"), ("--at 1", "3h-6"), ("", "restart 2d 3h")]
)
def test_another_way_makes_the_old_line_a_variation(scorpion, flags, typed):
    put("a.sco", STUDY)
    scorpion(f"{CONTINUE} {flags}", typed)
    assert (
        body()
        == "2d-7\n3h-6\n(5d-2 8h-4?!  # too soon\n (3h-6! 8h-4 (6d-1))\n # and then\n 3h-6)\n"
    )
    assert next(read_games("a.sco")).header == {"player": "Ann", "undos": "1"}


def test_a_comment_or_a_mark_typed_on_the_way_back_is_added(scorpion):
    put("a.sco", STUDY)
    scorpion(CONTINUE, "undo\n# here\n!\nrestart\n2d-7  # again\nundo")
    assert body().startswith("2d-7  # again\n5d-2\n8h-4!  # too soon\n(3h-6!")
    assert body().endswith("# and then\n# here\n# [%was ?!] this move was marked ?!\n3h-6\n")
    assert next(read_games("a.sco")).header["review-slips"] == "1"


def test_force_keeps_only_the_line_that_stands(scorpion):
    put("a.sco", STUDY)
    scorpion(f"{CONTINUE} --force", "undo 3")
    assert body() == "2d-7\n"


def test_a_further_game_follows_the_whole_of_the_first(scorpion):
    put("a.sco", STUDY.rstrip().encode("utf-16"))
    scorpion(CONTINUE, "restart\nnew 5\n9h-1")
    first, second = read_games("a.sco")
    assert (holdings(first), written(second.moves)) == (holdings(read_one(STUDY)), ["9h-1"])


@pytest.mark.parametrize("rest", ["oops", "Kh-1"])
def test_a_file_that_cannot_be_read_to_its_end_is_not_continued(scorpion, rest):
    path = put("a.sco", STUDY + rest)
    scorpion(f"{CONTINUE} --at 1", "3h-6", status=(1, 2))
    assert path.read_text("utf-8") == STUDY + rest


@pytest.mark.parametrize(("fix", "games"), [("fix 2c 8c", 1), ("fix 10h 9d", 2)])
def test_the_coachs_correction_keeps_the_moves_that_were_undone(scorpion, fix, games):
    put("a.sco", record_text([WIN[0] + "  # mine"], 5))
    scorpion("coach a.sco --record a.sco", f"undo\n{fix}")
    records = list(read_games("a.sco"))
    assert (len(records), records[0].comments[0].text) == (games, " mine")
    scorpion("validate a.sco")


@pytest.mark.parametrize("seed", range(scaled(120)))
def test_no_run_of_moves_undos_and_restarts_loses_anything(seed):
    random = Random(seed)
    lines_at_once = random.choice((1, 200))
    line = random_line(random, Game.from_seed(seed).position, random.randrange(1, 9))
    for number, each in enumerate((line, *all_variations(line))):
        places = random.sample(range(len(each.moves)), len(each.moves) // 2)
        each.comments = [Comment(f" {number}.{at}", at + at % 2, not at % 2) for at in places]
    record = Record(deal(seed), seed=seed, moves=line.moves, comments=line.comments)
    record.marks, record.variations = line.marks, line.variations
    put("a.sco", format_game(record))
    for _sitting in range(3):
        (before,) = read_games("a.sco")
        at = random.choice([None, random.randint(0, len(before.moves))])
        game, typed = Game.from_record(before, at), []
        held = before.moves
        for count in range(random.randrange(12)):
            kind, legal = random.randrange(8), game.position.legal_moves
            if kind < 4 and legal:
                typed.append(f"{game.play(random.choice(legal)).move}" + f" # {count}" * (not kind))
                held = list(game.moves) if game.is_finished else held
            elif kind in (4, 5) and game.moves_made:
                game.undo(back := random.randint(1, game.moves_made))
                typed.append(f"undo {back}")
            elif kind == 6 and game.moves_undone:
                typed.append("redo")
                game.redo()
            else:
                typed.append("restart")
                game.restart()
        run_typed(CONTINUE + f" --at {at}" * (at is not None), "\n".join(typed), lines_at_once)
        (after,) = read_games("a.sco")
        assert not holdings(before) - holdings(after)
        is_a_beginning = list(game.moves) == held[: game.moves_made]
        assert Game.from_record(after).moves == tuple(held if is_a_beginning else game.moves)


def test_a_file_of_several_games_is_refused_without_advice_to_overwrite_it(scorpion):
    put("a.sco", STUDY)
    scorpion(CONTINUE, "new 7\n")
    before = body()
    refusal = scorpion(f"{CONTINUE} --game 2", status=2).err
    assert "holds more than this game" in refusal
    assert "--force" not in refusal
    assert body() == before


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize("typed", ["restart", "undo 3", "undo 3 hint redo"])
def test_a_game_that_has_ended_stays_in_its_record(scorpion, force, typed):
    scorpion(f"play --seed 5 --record a.sco {force}", " ".join([*WIN, typed]))
    won = Path("a.sco").read_text("utf-8")
    assert written(read_one(won).moves) == WIN
    scorpion(f"{CONTINUE} {force} --at 7", typed)
    assert Path("a.sco").read_text("utf-8") == won


@pytest.mark.parametrize("ended", [LOSS, [*LOSS[:3], "resign"]], ids=["lost", "resigned"])
def test_another_way_makes_a_line_that_has_ended_a_variation(scorpion, ended):
    scorpion("play --seed 42 --record a.sco", " ".join([*ended, "restart 2d-7 3h-6 8h-4 undo"]))
    (record,) = read_games("a.sco")
    assert (written(record.moves), record.header) == (["2d-7", "3h-6"], {"undos": "2"})
    assert [written(each.moves) for each in all_variations(record)] == [
        [move for move in ended[1:] if move != "resign"]
    ]


def test_a_stream_is_sent_the_line_that_has_ended_too():
    call = [SCORPION, "play", "--seed", "42", "--quiet", "--record", "/dev/stderr"]
    sent = run_program(call, " ".join([*LOSS, "restart"]).encode()).err
    assert written(read_one(sent).moves) == LOSS


def test_a_line_that_ends_again_is_not_kept_twice(scorpion):
    one, other = "2d-7 resign restart", "3h-6 resign restart"
    scorpion("play --seed 42 --record a.sco", " ".join([one, other] * 3))
    assert body() == "3h-6\n(2d-7)\n"


def test_a_held_line_that_no_longer_fits_becomes_a_game_of_its_own(scorpion, monkeypatch):
    monkeypatch.setattr("notation.writing.records.MAX_MOVES", len(LOSS))
    scorpion("play --seed 42 --record a.sco", " ".join([*LOSS, "restart 3h-6"]))
    assert [written(each.moves) for each in read_games("a.sco")] == [LOSS, ["3h-6"]]


@pytest.mark.usefixtures("small_samples")
@pytest.mark.parametrize(("typed", "games"), [("9h-1", 1), ("9h-1 5h-3 3d", 2)])
def test_the_coach_keeps_the_cards_that_an_ended_line_needs(scorpion, typed, games):
    table = Game.from_seed(5).position.masked().line
    scorpion(f"coach {table} --record a.sco", "5h-3\n3c\nresign\nundo\n" + typed.replace(" ", "\n"))
    assert scorpion("validate a.sco").out.startswith(f"{games} game")
    assert Game.from_record(next(read_games("a.sco"))).start.columns[0][2] == "3c"
