"""Every command that takes PATHs or `-o` is held to the same options and the same guards."""

import csv
import io
import os
import subprocess
from pathlib import Path

import pytest
from typer.main import get_command

from scorpion_cli.commands.app import build_app
from scorpion_cli.storage import files
from tests.games import LOSS, put, record_text
from tests.programs import SCORPION, run_program

APP = get_command(build_app()).commands
FLAGS = {name: {flag for each in APP[name].params for flag in each.opts} for name in APP}
OVER_PATHS = [n for n in APP if any(each.metavar == "PATH..." for each in APP[n].params)]
READ_A_PIPE = [name for name in OVER_PATHS if name != "drill"]  # whose answers come from there
WITH_OUTPUT = [name for name in APP if "-o" in FLAGS[name]]
FROM_FILE_TO_FILE = [name for name in WITH_OUTPUT if "--encoding" in FLAGS[name]]
IN_JSON = [name for name in READ_A_PIPE if "--json" in FLAGS[name]]
FORMATS = {
    name: next(each for each in APP[name].params if "--format" in each.opts).type.choices
    for name in WITH_OUTPUT
}
GOOD, BAD = record_text(seed=1), record_text(["9h-9"], 6)
TRAINING = "seed: 42\nuse_gpu: true\n"


@pytest.fixture
def run(scorpion):
    """Any exit status that tells of an answer is as good as 0."""

    def call(command, arguments, stdin="", status=(0, 3)):
        arguments += " --jobs 1" * ("--jobs" in FLAGS[command])
        arguments += " --quiet" * (command == "replay")
        return scorpion(f"{command} {arguments}", stdin, status)

    return call


def games_of(outcome):
    return [(row["file"], row["game"]) for row in outcome.objects if "summary" not in row]


def source_for(command):
    return put("a.sco", GOOD) if command in FROM_FILE_TO_FILE else "--seed 1"


def test_they_share_their_options():
    assert all("--encoding" in FLAGS[name] for name in OVER_PATHS)
    # `fmt` rewrites whole files, and has no result for a game.
    assert [name for name in OVER_PATHS if not {"--game", "--json"} <= FLAGS[name]] == ["fmt"]
    assert all({"--output", "--force", "--format", "--json"} <= FLAGS[name] for name in WITH_OUTPUT)


@pytest.mark.parametrize("command", IN_JSON)
def test_files_folders_a_pipe_a_saved_game_and_a_line_go_together(run, scorpion, command):
    put("in/b/a.sco", GOOD + record_text(seed=2))
    put("in/c.YML", record_text(seed=3))
    saved = put("home/a.sco", record_text(seed=4)).resolve()
    line = scorpion("export --seed 7 --format line").out.strip()
    found = games_of(run(command, f"in - @1 {line} --json", record_text(seed=6)))
    assert found[:3] == [("in/b/a.sco", 1), ("in/b/a.sco", 2), ("in/c.YML", 1)]
    assert found[3:] == [("<stdin>", 1), (str(saved), 1), ("<line>", 1)]


@pytest.mark.parametrize("command", IN_JSON)
def test_game_takes_a_list_for_each_file(run, command):
    put("a.sco", GOOD + BAD + record_text(seed=2) + record_text(seed=3))
    found = games_of(run(command, "a.sco - --game 1,3..9 --json", record_text(seed=4)))
    assert found == [("a.sco", 1), ("a.sco", 3), ("a.sco", 4), ("<stdin>", 1)]
    run(command, "a.sco --game 5", status=3 if command == "games" else 2)


@pytest.mark.parametrize("command", IN_JSON)
def test_a_bad_game_or_file_spoils_no_other(run, command):
    outcome = run(command, "no.sco @1 - --json", BAD + GOOD, status=1)
    assert games_of(outcome) == [("no.sco", None), (None, None), ("<stdin>", 1), ("<stdin>", 2)]
    assert ["error" in row for row in outcome.objects[:4]] == [True, True, True, False]


@pytest.mark.parametrize("command", READ_A_PIPE)
def test_other_programs_yaml_under_a_folder_is_passed_over_with_one_notice(run, command):
    put("repo/.github/ci.yml", "on: [push]\njobs:\n  a: &x {seed: !tag c}\n")
    put("repo/empty.yaml", "")
    put("repo/binary.yaml", b"\0\1\2")
    put("repo/a.sco", GOOD)
    err = run(command, "repo").err
    assert (err.count("\n"), "3 YAML files" in err) == (1, True)
    run(command, "repo/.github/ci.yml", status=1)


@pytest.mark.parametrize("command", IN_JSON)
def test_under_a_folder_yaml_is_a_game_only_with_the_key_scorpion(run, command):
    put("repo/train.yaml", TRAINING)
    put("repo/a.yml", "seed: 1\nscorpion: 1\n")
    outcome = run(command, "repo --json")
    assert games_of(outcome) == [("repo/a.yml", 1)]
    assert "1 YAML file with no key scorpion" in outcome.err
    assert games_of(run(command, "repo repo/train.yaml --json"))[1] == ("repo/train.yaml", 1)


def test_fmt_checks_a_folder_as_it_does_each_file_in_it(scorpion):
    theirs = put("repo/train.yaml", TRAINING)
    put("repo/a.yml", "seed: 5\nscorpion: 1\n")
    for status in (1, 0):
        scorpion("fmt --check repo", status=status)
        scorpion("fmt --check repo/a.yml", status=status)
        scorpion("fmt repo")
    assert theirs.read_text("utf-8") == TRAINING


@pytest.mark.parametrize("command", READ_A_PIPE)
def test_a_pipe_that_is_not_read_is_spoken_of(command):
    put("home/a.sco", GOOD)
    done = subprocess.run([SCORPION, command], input=GOOD, capture_output=True, text=True)
    assert "standard input" in done.stderr and " -" in done.stderr
    assert ("no path is given" in done.stderr) == (done.returncode == 0)


def test_nothing_is_said_of_an_input_that_is_no_pipe():
    put("home/a.sco", GOOD)
    assert run_program(["sh", "-c", "scorpion replay -q </dev/null"]) == ("playing\n", "")


@pytest.mark.parametrize("command", WITH_OUTPUT)
def test_json_is_asked_for_in_four_ways(run, command):
    source = source_for(command)
    printed = run(command, f"{source} --json").out
    assert run(command, f"{source} --format JSON").out == printed
    assert run(command, f"{source} --json -o -").out == printed
    for name in ("out.json", "out.JSONL"):
        assert "warning" not in run(command, f"{source} -o {name}").err
        assert Path(name).read_text("utf-8") == printed.splitlines(keepends=True)[0]
    for flag in ("--json", "--format json"):
        assert run(command, f"{flag} --at x", status=2).last["error"]["code"] == "bad-call"


@pytest.mark.parametrize("command", WITH_OUTPUT)
def test_only_force_overwrites(run, command):
    source, path = source_for(command), put("out", "mine")
    run(command, f"{source} -o out", status=2)
    assert path.read_bytes() == b"mine"
    run(command, f"{source} -o out --force")
    assert path.read_bytes() not in (b"mine", b"")


@pytest.mark.parametrize("command", WITH_OUTPUT)
def test_an_extension_names_its_format_or_is_a_wrong_call(run, command):
    source, formats = source_for(command), FORMATS[command]
    assert ".png names no format" in run(command, f"{source} -o out.png", status=2).err
    assert not os.path.exists("out.png")
    named = {f".{form}": form for form in formats if (command, form) != ("games", "html")}
    for extension, form in (named | {".txt": formats[0], "": formats[0]}).items():
        run(command, f"{source} -o one{extension}")
        run(command, f"{source} -o other.png --format {form} --force")
        assert Path(f"one{extension}").read_bytes() == Path("other.png").read_bytes()


@pytest.mark.parametrize("command", FROM_FILE_TO_FILE)
@pytest.mark.parametrize("source", ["in/a.sco", "in"])
def test_an_input_is_replaced_by_no_other_format_than_games(run, command, source):
    path = put("in/a.sco", GOOD)
    for form in (form for form in FORMATS[command] if form != "sco"):
        run(command, f"{source} --format {form} -o in/a.sco --force", status=2)
        assert path.read_text("utf-8") == GOOD


@pytest.mark.parametrize("command", WITH_OUTPUT)
def test_json_goes_with_no_other_format(run, command):
    other = next(form for form in FORMATS[command] if form != "json")
    run(command, f"{source_for(command)} --json --format {other}", status=2)


@pytest.mark.parametrize("command", FROM_FILE_TO_FILE)
@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (GOOD + BAD, ""),
        (GOOD + BAD, "--game 1"),
        (GOOD + "scorpion: 9\n", "--game 1"),
        (record_text(seed=1, header="player: Игрок\n").encode("cp1251"), ""),
    ],
    ids=["a bad game", "a bad game not picked", "a newer format", "a code page"],
)
def test_an_input_that_was_not_read_whole_is_not_replaced(run, command, content, flags):
    before = put("a.sco", content).read_bytes()
    os.link("a.sco", "same.sco")
    run(command, f"a.sco {flags} -o same.sco --force", status=(1, 2))
    assert Path("a.sco").read_bytes() == before


@pytest.mark.parametrize("command", [name for name in FROM_FILE_TO_FILE if name != "games"])
def test_an_input_is_not_replaced_by_one_of_its_games(run, command):
    put("a.sco", GOOD * 2)
    run(command, "a.sco --game 2 -o a.sco --force", status=2)
    assert Path("a.sco").read_text("utf-8") == GOOD * 2


@pytest.mark.parametrize("command", [name for name in READ_A_PIPE if {"-o", "--at"} <= FLAGS[name]])
def test_an_input_is_not_replaced_by_the_start_of_its_game(run, command):
    put("a.sco", record_text(LOSS))
    run(command, "a.sco --at 1 -o a.sco --force", status=2)
    assert Path("a.sco").read_text("utf-8") == record_text(LOSS)


@pytest.mark.parametrize("command", sorted({*READ_A_PIPE} & {*WITH_OUTPUT}))
def test_a_mistyped_path_costs_no_earlier_output(run, command):
    put("a.sco", GOOD)
    put("out.json", "earlier")
    assert "typo.sco" in run(command, "a.sco typo.sco -o out.json --force", status=2).err
    assert Path("out.json").read_bytes() == b"earlier"


@pytest.mark.parametrize("numbers", ["1-100", "3,10–20", "1..2,000", "5..1", "", "1,,2", "ms32000"])
def test_an_unclear_list_of_numbers_is_a_wrong_call(scorpion, numbers):
    for call in ("survey --seeds", "validate - --game"):
        assert "such as 3,10..20" in scorpion(f"{call} '{numbers}'", status=2).err
    assert scorpion("survey --seeds 1-000..1-001").out.startswith("2 deals, 1000 to 1001")


def test_a_game_that_only_this_command_refuses_keeps_its_file(scorpion):
    text = GOOD + scorpion("export --seed 5 --hide --format yaml").out
    scorpion(f"solve {put('a.sco', text)} -o a.sco --force", status=1)
    assert Path("a.sco").read_text("utf-8") == text


def test_a_file_behind_standard_input_is_guarded_too():
    put("a.sco", GOOD + BAD)
    run_program(["sh", "-c", "scorpion games - -o a.sco --force <a.sco"], status=1)
    assert Path("a.sco").read_text("utf-8") == GOOD + BAD


def test_a_whole_input_is_replaced(scorpion):
    put("a.sco", record_text(LOSS) + GOOD * 2)
    scorpion("games a.sco --sort deal --limit 2 -o a.sco --force")
    assert [row["seed"] for row in scorpion("games a.sco --json").objects] == ["1", "1"]


@pytest.mark.parametrize("command", FROM_FILE_TO_FILE)
def test_a_line_added_to_an_input_meanwhile_is_kept(run, monkeypatch, command):
    path, encoded = put("a.sco", GOOD), files.encoded

    def while_writing(text):
        put(path, f"{GOOD}# late\n")
        return encoded(text)

    monkeypatch.setattr(files, "encoded", while_writing)
    err = run(command, "a.sco -o a.sco --force" + " --json" * (command == "survey"), status=2)
    err = "".join(err)
    assert path.read_text("utf-8") == (GOOD if "while the deals" in err else f"{GOOD}# late\n")


@pytest.mark.parametrize("command", [name for name in FROM_FILE_TO_FILE if "sco" in FORMATS[name]])
def test_a_file_that_a_folder_gives_as_an_input_is_not_written_over(run, command):
    put("in/a.sco", GOOD)
    run(command, "in -o in/z.sco")
    first = Path("in/z.sco").read_bytes()
    assert "folder that is being read" in run(command, "in -o in/z.sco --force", status=2).err
    assert Path("in/z.sco").read_bytes() == first


@pytest.mark.parametrize("command", FROM_FILE_TO_FILE)
@pytest.mark.parametrize("name", [b"\xff.sco", b'a\n"b\r.sco'])
def test_any_file_name_can_go_into_any_format(run, command, name):
    put(f"in/{os.fsdecode(name)}", GOOD)
    for number, form in enumerate(FORMATS[command]):
        run(command, f"in --format {form} -o {number}")
        if form == "csv":
            text = Path(str(number)).read_bytes().decode("utf-8-sig")
            (row,) = csv.DictReader(io.StringIO(text, newline=""))
            assert row["file"] in ("in/\\udcff.sco", 'in/a\n"b\r.sco')


@pytest.mark.parametrize(
    "call",
    [
        "arena first --seeds 1 --record",
        "play --seed 1 --record",
        "games a.sco --split",
        "survey --seeds 1 -o",
        "export a.sco -o",
    ],
)
def test_an_empty_name_for_an_output_is_a_wrong_call(scorpion, call):
    put("a.sco", record_text(LOSS))
    assert "the name is empty" in scorpion(f"{call} ''", status=2).err


def test_a_notice_is_given_once_though_a_replaced_input_is_read_twice(scorpion):
    put("a.sco", "seed: 5\nstock-rule: when-stuck\n")
    outcome = scorpion("solve a.sco --stock-rule anytime -o a.sco --force")
    assert outcome.err.count("overrides when-stuck") == 1
