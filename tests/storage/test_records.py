"""`--record` and `save` never lose a game."""

import builtins
import io
import os
import re
import resource
import signal
from pathlib import Path

import pytest

from notation import read_games
from scorpion_cli import Game
from tests.games import LOSS, put, read_one, record_text, written
from tests.programs import SCORPION, ask, run_program, started
from tests.storage.typing_in import run_typed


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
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
    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": {"PYTHONDONTWRITEBYTECODE": "1"},  # the limit would cut Python's own caches short
    }


def test_a_full_disk_leaves_the_answered_moves(tmp_path):
    room = with_room_for(103)
    room["env"] |= os.environ
    with started("play --seed 42 --json --record a.sco", **room) as process:
        answers = [ask(process)]
        while "error" not in answers[-1]:
            answers.append(ask(process, LOSS[len(answers) - 1]))
        assert process.wait() == 2
    assert "cannot write a.sco" in answers[-1]["error"]["message"]
    assert recorded() == [LOSS[: answers[-2]["moves_made"]]] != [[]]
    assert [path.name for path in tmp_path.iterdir()] == ["a.sco"]


def test_lines_that_are_saved_together_are_answered_only_once_they_are():
    command = [SCORPION, "play", "--seed", "42", "--json", "--record", "a.sco"]
    opening, error = run_program(
        command, "\n".join([*LOSS, ""]).encode(), 2, **with_room_for(103)
    ).objects
    assert (opening["moves_made"], error["error"]["code"], recorded()) == (0, "bad-call", [[]])


def test_a_first_line_of_one_letter_is_answered_at_once():
    with started("play --seed 42 --stock-rule anytime --json") as process:
        ask(process)
        assert ask(process, "d")["last_move"] == "deal"


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path):
    path = put("a.sco", "seed: 42\n2d")
    assert (
        "cannot write" in run_program([SCORPION, "fmt", "a.sco"], b"", 2, **with_room_for(30)).err
    )
    assert (path.read_bytes(), len(list(tmp_path.iterdir()))) == (b"seed: 42\n2d", 1)


def test_a_comment_is_recorded_wherever_it_stands(scorpion):
    typed = "# the plan\n2d-7\n#so\n5d-2 # no\n# nor this\nundo # back\nquit # bye\n"
    scorpion("play --seed 42 --record a.sco", typed)
    body = Path("a.sco").read_text("utf-8").split("---\n")[1]
    assert body == "# the plan\n2d-7\n#so\n# back\n# bye\n"


def test_a_comment_past_the_size_limit_is_refused_with_its_move_and_recording_goes_on(scorpion):
    long = "#" + "x" * 60_000 + "\n"
    typed = long * 17 + f"2d-7 {long}{long}3h-6\n"
    outcome = scorpion("play --seed 42 --json --keep-going --record a.sco", typed, status=1)
    _, refused, played = outcome.objects
    assert (refused["error"]["code"], played["moves_made"]) == ("too-large", 1)
    assert "line 19 is not recorded" in outcome.err
    assert recorded() == [["3h-6"]]


BALLAST = "# a long game, which is too long to be written in place\n" * 200


@pytest.mark.parametrize("lines", [LOSS, [*LOSS, "undo"], [*LOSS, "new 5", "new 7"], ["2d undo"]])
def test_a_long_game_ends_up_in_the_written_form(scorpion, lines):
    scorpion("play --seed 42 --record a.sco", BALLAST + "\n".join(lines))
    scorpion("fmt --check a.sco")
    assert Path("a.sco").read_text("utf-8").count(BALLAST) == 1


@pytest.mark.parametrize("ballast", ["", BALLAST], ids=["short", "long"])
def test_the_record_is_valid_after_every_single_write(monkeypatch, ballast):
    class CheckedFile(io.FileIO):
        def write(self, data):
            count = super().write(data)
            seen.append(recorded())
            return count

    def checked_open(path, mode="r", *rest, **options):
        if mode == "r+b":
            return CheckedFile(path, mode)
        return io.open(path, mode, *rest, **options)  # noqa: UP020

    seen = []
    monkeypatch.setattr(builtins, "open", checked_open)
    lines = [*LOSS, "undo", "redo", "restart", "3h", "new 42", *LOSS]
    run_typed("play --seed 42 --record a.sco", ballast + "\n".join(lines))
    assert len(seen) > 2 * len(LOSS)
    assert recorded() == [["3h-6"], LOSS]


COSTS = {
    "games": lambda n: f"{' '.join(LOSS)}\nnew 42\n" * n,
    "long games": lambda n: (BALLAST + "\n".join(LOSS) + "\nnew 42\n") * (n // 10),
    "comments": lambda n: "2d-7\n" + "# a note\n" * 10 * n,
}


@pytest.mark.skipif(not os.path.exists("/proc/self/io"), reason="bytes written are not counted")
@pytest.mark.parametrize("kind", COSTS)
def test_ten_times_the_games_write_ten_times_the_bytes(kind):
    def written_so_far():
        return int(re.search(r"wchar: (\d+)", Path("/proc/self/io").read_text("ascii"))[1])

    def cost(count):
        before = written_so_far()
        run_typed(f"play --seed 42 --quiet --record {count}.sco", COSTS[kind](count), 7)
        return written_so_far() - before

    cost(1)  # Python writes its bytecode
    assert cost(300) <= 12 * cost(30)
