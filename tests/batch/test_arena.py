import json
import os
import re
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from notation import Move, read_games
from tests.games import STOCK_42, layout_text, put, record_text
from tests.programs import PATIENCE, SCORPION, run_program, started

FUNCTION = """
import os, sys, time
def choose(position):
    assert set(position.stock) <= {"??"}
    legal = position.legal_moves
    return ANSWER if not position.stock else legal[0]
"""
PROGRAM = """
import json, os, sys, time
for line in sys.stdin:
    state = json.loads(line)
    assert state["seed"] is None and set(state["stock"]) <= {"??"}
    legal = state["legal"]
    if legal:
        print((ANSWER if not state["stock"] else legal[0]) or "resign", flush=True)
"""
PROGRAM_CALL = f"'{sys.executable} -S mine.py'"  # without `site` it starts in half the time
BAD = {
    "'Kh-Kh'": ("forfeit", "refused"),
    "'solve'": ("forfeit", "not a move"),
    "time.sleep(60)": ("forfeit", "no move within"),
    "1 / 0": ("forfeit", "ZeroDivisionError"),
    "print('x' * 10**7, 'bye', sep=chr(10), file=sys.stderr, flush=True) or os._exit(3)": (
        "forfeit",
        "status 3; its last words: bye",
    ),
    "[print('y' * 9999, end='') for _ in iter(int, 1) if print('y' * 9999, end='')]": (
        "forfeit",
        "",
    ),
    "None": ("resigned", ""),
}


def bot(kind, answer):
    put("mine.py", kind.replace("ANSWER", answer))
    return "mine:choose" if kind is FUNCTION else PROGRAM_CALL


@pytest.mark.parametrize("kind", [FUNCTION, PROGRAM], ids=["function", "program"])
@pytest.mark.parametrize("answer", BAD, ids=range(len(BAD)))
def test_a_bad_bot_spoils_only_its_own_games(scorpion, kind, answer):
    put("a.sco", record_text() + record_text(header="variant: classic,runs=stay\n"))
    rows = scorpion(
        f"arena {bot(kind, answer)} first --deals a.sco --move-time 0.7 --jobs 1 --json"
    ).objects
    outcome, words = BAD[answer]
    assert [row["outcome"] for row in rows[:4]] == [outcome, "lost"] * 2
    assert words in (rows[0]["reason"] or "")
    assert rows[0]["moves_made"] == rows[2]["moves_made"] > 0


@pytest.mark.parametrize(
    "name", ["no-such-program", "nothing:choose", "mine:other", "missing.py:choose", "'a \"b'"]
)
def test_a_bot_that_cannot_be_started_is_a_wrong_call(scorpion, name):
    bot(FUNCTION, "None")
    assert (
        "cannot be started"
        in scorpion(f"arena {name} --seeds 1..2 --jobs 1 --record a.sco", status=2).err
    )
    assert not os.path.exists("a.sco")


def test_too_many_moves_is_a_forfeit(scorpion):
    row = scorpion("arena first --seeds 5..5 --max-moves 3 --json").objects[0]
    assert (row["outcome"], row["moves_made"]) == ("forfeit", 3)


def test_the_results_do_not_depend_on_the_jobs_and_the_record_has_every_game(scorpion):
    call = "arena first careless greedy --seeds 1..100 --winnable --json"
    alone = scorpion(f"{call} --jobs 1 --record a.sco")
    spread = run_program([SCORPION, *call.split(), "--jobs", "3"])
    timeless = [re.sub(r'"ms_a_move": [0-9.]+', "", each.out) for each in (alone, spread)]
    assert timeless[0] == timeless[1]
    games = [
        (row["header"]["player"], row["seed"], row["status"], row["score"])
        for row in scorpion("games a.sco --json").objects
    ]
    assert games == [
        (row["bot"], row["seed"], row["outcome"], row["score"]) for row in alone.objects[:-3]
    ]
    assert games[0][1] == "5"


def test_the_table(scorpion, golden):
    out = scorpion("arena first greedy --seeds 1..300 --winnable --jobs 1").out
    assert re.sub(r"(?m)\d+\.\d\d$", "TIME", out) == golden


# It plays the first legal move, and runs AFTER when a game is over or it has resigned.
AFTER_A_GAME = """
import json, os, sys, time
os.mkdir(f"start{os.getpid()}")
for line in sys.stdin:
    state = json.loads(line)
    resigns = state["legal"] and RESIGNS
    if state["legal"]:
        print("resign" if resigns else state["legal"][0], flush=True)
    if resigns or not state["legal"]:
        AFTER
        sys.stdout.flush()
"""
# The next game's first state has been sent once standard input can be read.
LATE = "import select; select.select([0], [], [], 0.2); "


@pytest.fixture(scope="module")
def tidy_games():
    """The rows of a program that does nothing after a game, once a test has found them."""
    return []


def games_of(scorpion, after="pass", resigns="False", flags="--seeds 1..5"):
    put("mine.py", AFTER_A_GAME.replace("AFTER", after).replace("RESIGNS", resigns))
    return scorpion(f"arena {PROGRAM_CALL} {flags} --jobs 1 --json").objects[:-1]


@pytest.mark.parametrize(
    "after",
    [
        "break",
        LATE + "sys.exit(3)",
        "print('gg')",
        "print('gg', end='')",
        LATE + "print('good game', '', 'bye', sep=chr(10))",
        LATE + "print('resign')",
        LATE + "print('deal'); break",
    ],
)
def test_what_a_program_does_after_a_game_spoils_no_other(scorpion, tidy_games, after):
    flags = "--seeds 1..4"
    if not tidy_games:
        tidy_games += games_of(scorpion, flags=flags)
    assert games_of(scorpion, after, flags=flags) == tidy_games


@pytest.mark.parametrize("after", ["break", "print('gg')"])
def test_what_a_program_does_after_resigning_spoils_no_other_game(scorpion, after):
    rows = games_of(scorpion, after, resigns="not state['stock']")
    assert rows == games_of(scorpion, resigns="not state['stock']")
    assert rows[0]["outcome"] == "resigned"


def test_a_program_that_plays_each_game_out_is_started_once(scorpion):
    assert len(games_of(scorpion, flags="--seeds 1..40")) == 40
    assert len(list(Path().glob("start*"))) == 1


def test_a_crash_on_the_first_move_of_a_later_game_is_still_a_forfeit(scorpion):
    start = json.loads(scorpion("play --seed 2 --json").out.splitlines()[0])["columns"]
    rows = games_of(scorpion, resigns=f"state['columns'] == {start} and sys.exit(3)")
    assert [row["reason"] for row in rows[:3]] == [None, "it ended with status 3", None]
    assert len(list(Path().glob("start*"))) == 3


def test_the_result_of_the_fresh_process_stands(scorpion):
    crash = "os.path.exists('over') and state['moves_made'] and sys.exit(os.rmdir('over'))"
    rows = games_of(scorpion, "os.makedirs('over', exist_ok=True)", crash, "--seeds 1..2")
    assert (rows[1]["outcome"], len(list(Path().glob("start*")))) == ("lost", 2)


def process_facts(pid):
    """Its state and its parent's id."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text("utf-8").rpartition(")")[2].split()[:2]
    return "Z", None


def eventually(is_true):
    deadline = time.monotonic() + PATIENCE
    while not is_true() and time.monotonic() < deadline:
        time.sleep(0.02)
    return is_true()


# It starts a child, names both processes in a folder's name, and never answers.
HANG = (
    "os.mkdir('pids %d %d' % (os.getpid(), __import__('subprocess').Popen(['sleep', '60']).pid))"
    " or time.sleep(60)"
)


@pytest.mark.skipif(not os.path.exists("/proc/self"), reason="processes cannot be looked at")
@pytest.mark.parametrize("kind", [FUNCTION, PROGRAM], ids=["function", "program"])
@pytest.mark.parametrize(
    ("jobs", "target", "name", "status"),
    [
        (1, "arena", "SIGINT", 130),
        (2, "arena", "SIGINT", 130),
        (1, "arena", "SIGKILL", -9),
        (2, "arena", "SIGKILL", -9),
        (2, "group", "SIGKILL", -9),
        (2, "worker", "SIGKILL", 2),
    ],
)
def test_no_bot_or_child_of_one_outlives_the_arena(kind, jobs, target, name, status):
    call = f"arena {bot(kind, HANG)} --seeds 42..99 --jobs {jobs} --move-time 60"
    with started(call, start_new_session=True) as process:
        assert eventually(lambda: len(list(Path().glob("pids*"))) == jobs)
        pids = [pid for path in Path().glob("pids*") for pid in path.name.split()[1:]]
        targets = {"arena": process.pid, "group": -process.pid, "worker": process_facts(pids[0])[1]}
        os.kill(int(targets[target]), signal.Signals[name])
        err = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == status
    assert b"a worker process was killed" in err if target == "worker" else err == b""
    assert eventually(lambda: all(process_facts(pid)[0] == "Z" for pid in pids))


@pytest.mark.parametrize(
    "call",
    [
        "arena first --deals in/a.sco --record in/a.sco",
        "arena first --deals in --record in/a.sco",
        "arena first --record -",
        "survey in/a.sco -o in/a.sco",
    ],
)
def test_the_output_is_a_file_apart_from_the_deals(scorpion, call):
    os.mkdir("in")
    put("in/a.sco", record_text([]))
    assert "bad-call" in scorpion(f"{call} --force", status=2).err
    assert (os.listdir("in"), Path("in/a.sco").read_text("utf-8")) == (["a.sco"], record_text([]))
    assert not Path("-").exists()


def test_a_row_says_which_file_its_deal_is_from(scorpion):
    put("a.sco", record_text([]))
    row = scorpion("arena first --deals a.sco --json --jobs 1").objects[0]
    assert (row["file"], row["game"]) == ("a.sco", 1)


def test_a_function_forfeits_in_the_language_asked_for(scorpion):
    put("bad.py", "def choose(position): return 'Kh-1'")
    row = scorpion("arena bad.py:choose --seeds 1..1 --json --lang ru").objects[0]
    assert row["reason"].startswith("его ход отклонён")


def test_an_undecided_deal_is_not_skipped_in_silence(scorpion, monkeypatch):
    monkeypatch.setattr("scorpion_cli.batch.arena.MAX_NODES", 1)
    assert "deal 5 is skipped" in scorpion("arena first --seeds 5..5 --winnable").err


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (
            "import random\n\ndef choose(p):\n    return random.choice([])",
            "mine.py, line 4: IndexError",
        ),
        ("def choose(p):\n    [p.play(m) for m in p.legal_moves]", "line 2: 5h-3 turns up a card"),
        ("def choose(p):\n    [p.play(m) for m in p.legal_moves]", "scorpion_cli.guesses"),
    ],
)
def test_a_crash_names_the_bots_own_line(scorpion, code, reason):
    put("mine.py", code)
    said = scorpion("arena mine.py:choose --seeds 5 --json").objects[0]["reason"]
    assert (reason in said, "coach" in said) == (True, False)


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("v2.py", "", "as in v2.py:choose"),
        ("v2.py:choose", "", "it has no function choose"),
        ("v2.py:choose", "\nimport nothing", "v2.py, line 2: ModuleNotFoundError"),
    ],
)
def test_a_file_that_is_no_bot_yet(scorpion, name, code, words):
    put("v2.py", code)
    assert words in scorpion(f"arena {name} --seeds 5", status=2).err


def test_json_has_all_that_the_table_shows(scorpion):
    call = "arena first careless --seeds 1..60 --winnable --jobs 1"
    *rows, first, _careless = scorpion(f"{call} --json").objects
    summary, (versus,) = first["summary"], first["summary"]["versus"]
    scores = [row["score"] for row in rows[::2]]
    won = [
        (a["outcome"] == "won") - (b["outcome"] == "won")
        for a, b in zip(rows[::2], rows[1::2], strict=True)
    ]
    assert (summary["mean_score"], summary["ms_a_move"] >= 0) == (sum(scores) / len(scores), True)
    assert (versus["only_won"], versus["only_lost"]) == (won.count(1), won.count(-1))
    table = scorpion(call).out
    assert f"{summary['mean_score']:.1f}" in table
    assert f"only first won {won.count(1)}, " in table and f"(p = {versus['p']:.2g})" in table


def test_a_function_that_returns_nothing_is_seen_to_resign(scorpion):
    put("mine.py", "def choose(position):\n    position.legal_moves[0]")
    assert "resigned every game" in scorpion("arena mine.py:choose --seeds 1..3 --jobs 1").out
    assert (
        scorpion("arena mine.py:choose --seeds 1..3 --jobs 1 --json").last["summary"]["resigned"]
        == 3
    )


@pytest.mark.parametrize("kind", [FUNCTION, PROGRAM], ids=["function", "program"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_all_that_a_bot_prints_to_debug_goes_to_standard_error(kind, jobs):
    stream = "sys.stdout" if kind is FUNCTION else "sys.stderr"
    name = bot(kind, f"print('думаю', file={stream}) or legal[0]").strip("'")
    outcome = run_program(
        [SCORPION, "arena", name, "--seeds", "1..4", "--jobs", str(jobs), "--json"]
    )
    replay = run_program([SCORPION, "arena", "first", "--seeds", "1..4", "--record", "a.sco"])
    after_the_deal = sum(len(r.moves) - 1 - r.moves.index(Move()) for r in read_games("a.sco"))
    assert (outcome.err, len(outcome.objects), replay.err) == ("думаю\n" * after_the_deal, 5, "")


def test_a_record_keeps_the_reason_of_a_forfeit(scorpion):
    scorpion("arena first --seeds 5 --max-moves 3 --record a.sco")
    assert "not over after 3 moves" in next(read_games("a.sco")).header["forfeit"]


@pytest.mark.parametrize(
    "call",
    [
        "arena first --deals a.sco",
        "arena first --seeds 5,42,5..5",
        "survey a.sco",
        "survey --seeds 3..4,3,4",
    ],
)
def test_a_repeated_deal_is_taken_once(scorpion, call):
    put("a.sco", record_text() * 3 + record_text([], 5) + layout_text(stock=STOCK_42))
    outcome = scorpion(f"{call} --json --jobs 1")
    summary = outcome.last["summary"]
    assert (summary.get("games", summary.get("deals")), "taken once" in outcome.err) == (2, True)


def test_seeds_keep_their_order_and_a_half_done_survey_with_repeats_is_refused(scorpion):
    rows = scorpion("survey --seeds 4..6,2..8,1 --json --jobs 1").objects[:-1]
    assert "".join(row["seed"] for row in rows) == "45623781"
    put("rows.json", "".join(json.dumps(row) + "\n" for row in [*rows[:3], rows[0]]))
    assert (
        "not from this survey"
        in scorpion("survey --seeds 4..6,4..8 -o rows.json --resume", status=2).err
    )


def test_the_table_keeps_a_bots_whole_name(scorpion):
    put("my_own_bot.py", "def choose(position): return None")
    table = scorpion("arena first my_own_bot.py:choose --seeds 5").out.splitlines()
    assert table[2].startswith("my_own_bot.py:choose ")
    assert len({len(line) for line in table[:3]}) == 1


# Each report has the line that names the error between << and >>.
CRASHES = {
    "python": "Traceback (most recent call last):\n  File 'a.py', line 1\n    f()\nKeyError: 1\n\n"
    "During handling of the above exception, another exception occurred:\n\n"
    "Traceback (most recent call last):\n  File 'a.py', line 3\n<<Stuck: no move>>\nin this state",
    "node": "/a/bot.js:4\nstate.legal()\n      ^\n\n<<TypeError: state.legal is not a function>>\n"
    "    at choose (/a/bot.js:4:16)\n\nNode.js v20.20.2",
    "node, with fields": "  throw err;\n  ^\n\n<<Error: Cannot find module 'x'>>\nRequire stack:\n"
    "- /a/bot.js\n    at load (node:internal:1:2) {\n  code: 'MODULE_NOT_FOUND'\n}\n"
    "\nNode.js v20.1.0",
    "node, with no error": "/a/bot.js:1\nthrow 'stuck'\n^\n<<stuck>>\n"
    "(Use `node --trace-uncaught ...` to show where the exception was thrown)\n\nNode.js v20.1.0",
    "java": '<<Exception in thread "main" java.lang.StackOverflowError>>\r\n'
    + "\tat org.example.scorpion.Bot.search(Bot.java:120)\r\n" * 1024,
    "go": "<<panic: runtime error: index out of range [0] with length 0>>\n\n"
    "goroutine 1 [running]:\nmain.main()\n\t/a/bot.go:8 +0x1d\nexit status 2",
    "rust": "<<thread 'main' panicked at bot.rs:2:5:\nno move>>\n"
    "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace",
    "old rust": "<<thread 'main' panicked at 'no move', bot.rs:2:5>>\nstack backtrace:\n   0: main",
    "ruby": "<<bot.rb:2:in `choose': undefined method `frist' for []:Array (NoMethodError)>>\n"
    "Did you mean?  first\n\tfrom bot.rb:5:in `<main>'",
    "no report": "<<giving up>>",
}


@pytest.mark.parametrize("language", CRASHES)
def test_a_dead_bots_reason_is_the_line_that_names_the_error(scorpion, language):
    before, error, after = re.split("<<|>>", CRASHES[language])
    put("report", f"thinking\n{before}{error}{after}\n".encode())
    put("mine.py", "import sys; sys.stderr.buffer.write(open('report', 'rb').read()); sys.exit(1)")
    reason = scorpion(f"arena {PROGRAM_CALL} --seeds 5 --json").objects[0]["reason"]
    assert reason == "it ended with status 1; its last words: " + error.replace("\n", " ")


def test_a_bot_that_lives_on_after_an_error_is_quoted_by_its_last_line(scorpion):
    answer = "print('KeyError: 1', 'guessing', sep=chr(10), file=sys.stderr, flush=True) or 'Kh-Kh'"
    row = scorpion(f"arena {bot(PROGRAM, answer)} --seeds 42 --json").objects[0]
    assert row["reason"].endswith("its last words: guessing")
