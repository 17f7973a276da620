"""Any run of moves, undos, restarts, resumes and outside writes, against a plain model."""

import io
import os
import re
import tempfile
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from notation import ScorpionError, Variant, read_games, read_move
from notation.syntax.token_types import Command
from scorpion_cli import Game
from scorpion_cli.engine.counts import had_help
from scorpion_cli.play.actions import Play, Remark
from scorpion_cli.play.coach import Coach
from scorpion_cli.play.scorecard import Stage
from scorpion_cli.play.session import Opening, Session
from scorpion_cli.solver.knots import find_knot
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.counting import Counted
from scorpion_cli.storage.recorder import Recorder
from scorpion_cli.storage.results import gather, saved_win
from scorpion_cli.storage.saved import Saved, game_to_resume, saved_games
from scorpion_cli.storage.stamps import stamp
from scorpion_cli.storage.tries import Resumed
from tests.games import LOSS, WIN, played, put, record_text, winning_moves, written
from tests.prompts import ON_A_TERMINAL, SilentPrompt
from tests.samples import scaled

THEIRS = b"\n# written from outside\n"


def games_in(path):
    return [Game.from_record(record) for record in read_games(path)]


@lru_cache
def games_of(content):
    """Not to be played on. After most steps, most files are as they were."""
    return games_in(io.BytesIO(content))


class ResigningCoach(Coach):
    """It has the ways of both a game and the coach, so that one model tries them all."""

    resigns_when_lost = True


class Sittings(RuleBasedStateMachine):
    def record_at_once(self, event):
        self.recorder.hear(event)
        self.recorder.save()

    @initialize()
    def start(self):
        self.folder = Path(tempfile.mkdtemp(dir=".")).resolve()
        os.environ["SCORPION_HOME"] = str(self.folder / "home")
        self.frozen = {}  # the bytes of each file that may never change again
        self.left = []  # the lines that stood when their games were left
        self.endings = self.sittings = 0
        self.sit(Game.from_seed(42))

    def sit(self, game, resumed=None):
        self.sittings += 1
        self.record = self.folder / f"{self.sittings}.sco"
        self.recorder = Recorder(str(self.record), None, self.follow_the_notice)
        self.autosave = Autosave(resumed)
        stage = Stage.NOT_BEGUN
        if resumed:
            stage = Stage.ENDED if game.is_finished else Stage.UNDER_WAY
        self.session = ResigningCoach(game, ON_A_TERMINAL, Opening(stage=stage))
        self.prompt = SilentPrompt(self.session, [self.record_at_once, self.autosave.hear])
        self.lines = [written(game.moves)]
        self.undone = []
        self.has_moved = False  # since the game was opened or last ended
        self.is_played = False  # whether the line that stands has a move of this sitting

    def follow_the_notice(self, text):
        self.record = Path(text.split()[-1])

    def saved(self):
        return sorted(self.folder.glob("home/*"))

    def leave_game(self):
        """Before `undo`, `restart` and `new`, which resign a game that is proved lost."""
        game = self.session.game
        is_resigned = self.has_moved and find_knot(game.position.masked())
        if game.is_finished or is_resigned:
            self.leave_line()
        if is_resigned:
            self.endings, self.has_moved = self.endings + 1, False

    def leave_line(self):
        if self.is_played:
            self.left.append(self.lines[-1])
        self.is_played = False

    @precondition(lambda self: self.session.game.status == "playing")
    @precondition(lambda self: not self.session.game.has_resigned)
    @rule(
        pick=st.integers(0, 5),
        count=st.sampled_from([1, 3, 30]),
        note=st.sampled_from([0, 0, 9, 900]),
    )
    def move(self, pick, count, note):
        game, line = self.session.game, self.lines[-1]
        while count and (legal := game.position.legal_moves):
            move = legal[pick % len(legal)]
            self.prompt.do(Play(move, "n" * note or None))
            line.append(str(move))
            count -= 1
        self.undone, self.is_played, self.has_moved = [], True, game.status == "playing"
        self.endings += game.status != "playing"

    @precondition(lambda self: self.lines[-1])
    @rule(count=st.integers(1, 3))
    def undo(self, count):
        line = self.lines[-1]
        count = min(count, len(line))
        self.leave_game()
        self.prompt.do(Command("undo", str(count)))
        self.undone += reversed(line[-count:])
        self.lines[-1] = line[:-count]

    @precondition(lambda self: self.undone and not self.session.game.has_resigned)
    @rule()
    def redo(self):
        self.prompt.do(Command("redo"))
        self.lines[-1].append(self.undone.pop())
        self.has_moved &= self.session.game.status == "playing"

    @precondition(lambda self: not self.session.game.is_finished)
    @rule()
    def resign(self):
        self.endings += self.is_played
        self.leave_line()
        self.prompt.do(Command("resign"))
        self.has_moved = False

    @precondition(lambda self: not self.session.game.position.completed)
    @rule(cards=st.sampled_from(["Ks Kd", "Ad 4c", "3d 4h", "10h Jh"]))
    def fix(self, cards):
        game = self.session.game
        if game.is_finished:
            self.leave_line()
        before = written(game.moves)
        self.prompt.do(Command("fix", cards))
        self.undone = []
        if self.session.game is game:
            one, other = cards.split()
            names = {one: other, other: one}
            self.lines[-1] = [re.sub("^[^-]+", lambda m: names.get(m[0], m[0]), m) for m in before]
        else:
            self.leave_line()
            self.lines.append([])
            self.has_moved = False
        self.has_moved &= not self.session.game.is_finished

    @rule()
    def restart(self):
        self.leave_game()
        self.leave_line()
        self.prompt.do(Command("restart"))
        self.undone += reversed(self.lines[-1])
        self.lines[-1] = []

    @rule(length=st.sampled_from([3, 3000]))
    def comment(self, length):
        self.prompt.do(Remark("c" * length))

    @rule(seed=st.sampled_from(["42", "5"]))
    def new(self, seed):
        self.leave_game()
        self.leave_line()
        self.has_moved = False
        self.prompt.do(Command("new", seed))
        self.lines.append([])
        self.undone = []

    @rule()
    def win_deal_5(self):
        self.new("5")
        for move in WIN:
            self.prompt.do(Play(read_move(move)))
        self.lines[-1] += WIN
        self.is_played, self.endings = True, self.endings + 1

    @invariant()
    def a_deal_is_won_once_and_never_unaided_by_the_coach_or_at_a_second_try(self):
        games = [games_of(path.read_bytes())[0] for path in self.saved()]
        stats = gather(Saved("", game) for game in games)[Variant.CLASSIC]
        won = {game.start for game in games if game.status == "won"}
        assert (stats.won, stats.won_with_help) == (0, len(won))
        after_a_win = sum(
            any(each.status == "won" and each.start == game.start for each in games[:at])
            for at, game in enumerate(games)
        )
        assert stats.played <= len(games) - after_a_win

    @precondition(lambda self: self.saved())
    @rule(is_killed=st.booleans())
    def resume(self, is_killed):
        self.leave_line()
        if not is_killed:
            self.autosave.close()
            self.recorder.close()
        path = game_to_resume(print)
        (game,) = games_in(path)
        if not game.is_finished:
            self.frozen.pop(Path(path), None)  # it has been read now, with all that was added
        if not game.is_finished and written(game.moves) in self.left:
            self.left.remove(written(game.moves))  # it may now be undone
        self.sit(game, Resumed(path, stamp(path), game.header))

    @rule(is_record=st.booleans())
    def write_from_outside(self, is_record):
        path = self.record if is_record else self.autosave.path and Path(self.autosave.path)
        if path and path not in self.frozen:
            with path.open("ab") as file:
                file.write(THEIRS)
            self.frozen[path] = path.read_bytes()

    @invariant()
    def the_record_holds_every_line_that_stands(self):
        """It may go on past one, along a line that has ended, which `fix` may have set aside."""
        recorded = iter(written(game.moves) for game in games_of(self.record.read_bytes()))
        for line in self.lines:
            assert any(each[: len(line)] == line for each in recorded)

    @invariant()
    def no_answered_move_is_missing_from_the_saved_games(self):
        kept = [written(games_of(path.read_bytes())[0].moves) for path in self.saved()]
        for line in self.left + self.lines[-1:] * self.is_played:
            assert line in kept

    @invariant()
    def no_finished_game_and_no_one_elses_bytes_change(self):
        finished = [path for path in self.saved() if games_of(path.read_bytes())[0].is_finished]
        assert len(finished) >= self.endings
        for path in finished:
            self.frozen.setdefault(path, path.read_bytes())
        assert {path: path.read_bytes() for path in self.frozen} == self.frozen


TestSittings = Sittings.TestCase
TestSittings.settings = settings(max_examples=scaled(60), stateful_step_count=25)


def sit(*actions, game=None):
    """Gives each saved game's moves and tally, in the order of their beginning."""
    autosave = Autosave()
    prompt = SilentPrompt(Session(game or Game.from_seed(42), ON_A_TERMINAL), [autosave.hear])
    prompt.type(", ".join(actions))
    autosave.close()
    games = [each.game for each in saved_games(print, latest_first=False)]
    return [
        (
            len(game.moves),
            game.header.get("outcome", str(game.status)),
            had_help(game.header),
        )
        for game in games
    ]


def test_a_loss_outlives_a_restart_and_the_next_try_has_had_help():
    assert sit(*LOSS, "restart", "3h-6") == [(14, "lost", False), (1, "playing", True)]


def test_an_unfinished_game_outlives_a_restart():
    assert sit(*LOSS[:3], "restart", "3h-6") == [(3, "playing", False), (1, "playing", True)]


def test_going_back_and_forth_in_a_finished_game_is_only_looking():
    assert sit(*LOSS, "undo 2", "hint", "redo", "redo", "restart") == [(14, "lost", False)]


def test_an_undo_in_an_unfinished_game_stays_in_its_file():
    assert sit(*LOSS[:3], "undo") == [(2, "playing", True)]


def test_opening_and_leaving_saves_nothing():
    assert sit("moves", "new 5", "restart") == sit("undo", "redo", game=played(LOSS)) == []


@pytest.mark.parametrize("leaving", ["new 5", "undo", "restart", "quit"])
def test_leaving_a_game_that_is_proved_lost_resigns_it(leaving):
    assert sit(*LOSS[:12], leaving) == [(12, "resigned", False)]


def test_no_game_is_resigned_without_a_move_or_by_a_refused_command():
    assert sit("resign") == sit("undo", "quit", game=played(LOSS[:12])) == []
    with pytest.raises(ScorpionError):
        sit(*LOSS[:12], "undo 13")
    assert [each.game.is_finished for each in saved_games(print)] == [False]


def test_play_after_resigning_goes_into_a_new_file_with_no_outcome():
    games = sit(*LOSS[:12], "undo 2", "redo 2", "undo 11", "3h-6")
    assert games == [(12, "resigned", False), (2, "playing", True)]


def test_going_on_from_a_record_drops_what_it_said_of_its_end(scorpion):
    path = put("a.sco", record_text(LOSS[:2], header="outcome: forfeit\nreview-slips: 0\nx: y\n"))
    scorpion("play a.sco --record a.sco", "hint")
    assert "outcome" in games_in(path)[0].header
    scorpion("play a.sco --record a.sco", LOSS[2])
    assert games_in(path)[0].header == {"x": "y", "hints": "1"}


def test_redo_takes_a_count_and_is_answered_once(scorpion):
    typed = " ".join([*LOSS[:5], "undo 4", "redo 5", "redo 3"])
    *_, refusal, state = scorpion("play --seed 42 --json --keep-going", typed, 1).objects
    assert (refusal["error"]["code"], state["moves_made"]) == ("bad-command", 4)


def test_few_of_many_saved_games_are_read_for_a_streak_or_a_short_list(scorpion):
    deals = scorpion("deal --seed 1 --count 30 --winnable --json").objects
    for number, seed in enumerate(int(each["seed"]) for each in deals):
        last = put(f"home/{number:02}.sco", record_text(winning_moves(seed), seed))
    # This file is the fifth from the latest, and would be warned of if it were read.
    put("home/25x.sco", "no game")
    for age, path in enumerate(sorted(Path("home").glob("*.sco"), reverse=True)):
        os.utime(path, (1_000_000 - age, 1_000_000 - age))
    short_list = scorpion("games --limit 3 --json")
    assert (len(short_list.objects), short_list.err) == (3, "")
    assert "25x.sco is passed over" in scorpion("games --limit 5 --json").err
    os.remove("home/25x.sco")
    assert saved_win(str(last.resolve())) == (Counted.UNAIDED, 25, False)
    put("home/27.sco", record_text(LOSS))
    assert saved_win(str(last.resolve())) == (Counted.UNAIDED, 2, True)


@pytest.mark.parametrize("look", ["hint", "solve"])
def test_a_deal_that_was_looked_into_is_won_with_help(look):
    assert sit(look, "new 5", *WIN, game=played([], 5)) == [
        (0, "playing", True),
        (52, "won", True),
    ]


def test_to_look_into_one_deal_is_no_help_with_another():
    assert sit("solve", "new 5", *WIN)[1] == (52, "won", False)
