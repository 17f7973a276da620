"""`--record` and `save` never lose a game."""

import resource
import signal
from pathlib import Path

import pytest

from notation import read_games
from scorpion_cli import Game
from tests.games import LOSS, put, read_one, record_text, written
from tests.programs import SCORPION, ask, run_program, started


def recorded(name="a.sco"):
    return [written(Game.from_record(record).moves) for record in read_games(name)]


def test_a_record_holds_each_move_by_the_time_that_it_is_answered():
    with started("play --seed 42 --json --record a.sco") as process:
        ask(process)
        assert recorded() == [[]]
        for count, move in enumerate(LOSS, 1):
            ask(process, move)
            assert recorded() == [LOSS[:count]]


@pytest.mark.parametrize(("sign", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_record_outlives_its_program(sign, status):
    with started("play --seed 42 --json --record a.sco") as process:
        for line in [None, *LOSS[:4], "undo"]:
            ask(process, line)
        process.send_signal(sign)
        assert (process.wait(), process.stderr.read()) == (status, b"")
    assert recorded() == [LOSS[:3]]


def test_a_record_is_the_line_that_stands_and_new_adds_a_game(scorpion):
    typed = "2d 5d undo 3h # mine\nnew 7\nnew #5\n9h-1\n5h-3\n"
    scorpion("play --seed 42 --record a.sco", typed)
    assert recorded() == [["2d-7", "3h-6"], [], ["9h-1", "5h-3"]]
    assert b"3h-6  # mine" in Path("a.sco").read_bytes()
    scorpion("fmt --check a.sco")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_going_on_with_a_record_loses_nothing(scorpion, encoding):
    path = put("a.sco", "# верх\r\nseed: 42\r\nplayer: Ёж\r\n2d-7 # ход".encode(encoding))
    scorpion("play a.sco --record a.sco", " ".join(LOSS[1:]))
    record = read_one(path.read_bytes())
    assert (written(record.moves), record.result, record.header) == (LOSS, "lost", {"player": "Ёж"})
    assert [comment.text for comment in record.comments] == [" верх", " ход"]


@pytest.mark.parametrize(
    ("call", "games"),
    [
        ("play --seed 42 --record a.sco", 1),
        ("play a.sco --at 1 --record a.sco", 1),
        ("play a.sco --variant easy --record a.sco", 1),
        ("play a.sco --game 2 --record a.sco", 2),
        ("deal -o a.sco", 1),
    ],
)
def test_nothing_is_overwritten_without_force(scorpion, call, games):
    content = record_text(LOSS[:3]) * games
    path = put("a.sco", content)
    scorpion(call, status=2)
    assert path.read_bytes().decode() == content
    scorpion(f"{call} --force")
    assert path.read_bytes().decode() != content


def test_save_writes_a_new_file_and_no_other(scorpion):
    scorpion("play --seed 42", "2d-7\nsave a.sco\n5d-2\nsave a.sco", status=1)
    assert recorded() == [["2d-7"]]


def with_room_for(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_a_full_disk_leaves_the_answered_moves(tmp_path):
    command = [SCORPION, "play", "--seed", "42", "--json", "--record", "a.sco"]
    outcome = run_program(command, "\n".join(LOSS).encode(), 2, **with_room_for(103))
    *states, last = outcome.objects
    assert "cannot write a.sco" in last["error"]["message"]
    assert recorded() == [LOSS[: states[-1]["moves_made"]]] != [[]]
    assert [path.name for path in tmp_path.iterdir()] == ["a.sco"]


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path):
    path = put("a.sco", "seed: 42\n2d")
    assert (
        "cannot write" in run_program([SCORPION, "fmt", "a.sco"], b"", 2, **with_room_for(30)).err
    )
    assert (path.read_bytes(), len(list(tmp_path.iterdir()))) == (b"seed: 42\n2d", 1)
