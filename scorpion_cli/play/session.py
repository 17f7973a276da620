"""One sitting at the game: what each move and command does, on a terminal or a pipe alike.

A session changes its game, and then tells its listeners what has happened. It prints nothing and
writes no file, since the screen and the recorder are listeners:

    session = Session(Game.from_seed(42))
    session.open([recorder.hear, screen.hear])
    session.play(Play(move))       # Both listeners hear `TryBegun`, and then `Moved`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import NamedTuple

# The package's `hint` and `solve` are imported lazily, so the solver loads on first use.
import scorpion_cli
from notation import Record
from notation.exceptions import IllegalMoveError, ScorpionError, bad_command
from notation.language import _, ngettext
from notation.result import Result
from notation.variants import read_rules
from scorpion_cli.advice.dealing import DealFilter, Watch, pick_deal
from scorpion_cli.engine.game import Game, numbered_deal
from scorpion_cli.engine.position import Position, Step, start_of
from scorpion_cli.engine.tree import Node, beside_move
from scorpion_cli.play import events
from scorpion_cli.play.actions import Play
from scorpion_cli.play.events import Listener
from scorpion_cli.play.new_deal import read_deal_asked_for
from scorpion_cli.play.question import Question
from scorpion_cli.play.scorecard import CountSavedGames, Scorecard, Stage
from scorpion_cli.play.size_budget import SizeBudget


class Mode(Flag):
    """The kinds of session."""

    GAME = auto()
    COACH = auto()
    DRILL = auto()


class Watchers(NamedTuple):
    """Progress bars, which wrap the iterables of the deals to try and of the moves to judge."""

    deals: Watch = iter
    moves: Callable[[range], Iterable[int]] = iter


@dataclass(frozen=True)
class Settings:
    """What holds for every game of a session."""

    wanted: DealFilter = field(default_factory=DealFilter)
    """The deals that a bare `new` picks from."""
    watch: Watchers = field(default_factory=Watchers)
    reveal: bool = False
    """Whether the player is shown the face-down cards."""
    player: str = ""
    """The name for the `player` key in the header of each further game."""
    is_written_down: bool = False
    """Whether the games go into a file, and so must keep within the size of one."""
    count_saved: CountSavedGames | None = None
    """Counts the saved games on a deal. It is given only on a terminal, where games are saved."""


class Opening(NamedTuple):
    """How the first game of a session came to be opened."""

    number: int = 1
    """The game's number in its file."""
    stage: Stage = Stage.NOT_BEGUN
    """Only a saved game that is opened again has begun or ended already."""
    has_gone_back: bool = False
    """Whether the game is opened before the end of its record."""
    is_sure_win: bool = False
    """Whether the deal was picked because it can be won."""
    is_daily: bool = False


class _NextDeal(NamedTuple):
    record: Record
    is_sure_win: bool
    is_daily: bool


class _WorkedOutHint(NamedTuple):
    position: Position
    event: events.Hinted


class Session:
    """The game being played, with a method for each thing that the player can do.

    A method that refuses a request raises an error, and changes nothing.

    Listeners are called in the order given, so the recorder saves a move before the screen shows
    it.
    """

    mode = Mode.GAME
    question: Question | None = None
    """In a `Coach`, the open question of which card has turned up. The next input answers it."""

    def __init__(
        self, game: Game, settings: Settings | None = None, opening: Opening | None = None
    ) -> None:
        self.settings = settings or Settings()
        self._opening = opening or Opening()
        self.game = game
        self.number = self._opening.number
        self.is_over = False
        self.earlier_results: set[Result] = set()
        """The results of the games that `new` has ended."""
        self._scorecard = Scorecard(game, self.settings.count_saved, self._opening.stage)
        if self._opening.has_gone_back:
            self._scorecard.count_undo()
        self._budget = SizeBudget() if self.settings.is_written_down else None
        self._listeners: list[Listener] = []
        # Advice on a deal still counts if `new` starts the same deal again.
        self._advised_starts: set[object] = set()
        # A game is resigned on leaving only if the player has made a move in it in this session.
        self._may_resign_on_leaving = False
        self._last_hint: _WorkedOutHint | None = None

    @property
    def resigns_when_lost(self) -> bool:
        """Whether leaving a game resigns it, if its face-up cards prove it lost."""
        return self.mode is Mode.GAME and self.settings.count_saved is not None

    def open(self, listeners: list[Listener]) -> None:
        self._listeners = listeners
        opening = self._opening
        opened = events.Opened(
            self.game,
            self.number,
            is_sure_win=opening.is_sure_win,
            is_resumed=opening.stage is Stage.UNDER_WAY,
            is_daily=opening.is_daily,
        )
        self._tell(opened)
        self._count_help_from_the_start()

    def play(self, play: Play) -> None:
        self._refuse_after_resigning()
        step = self.game.position.play(play.move)
        self._make_move(self._admitted(play, step), step)

    def mark(self, mark: str) -> None:
        marked = self.game.last_node.copy()
        marked.mark = mark
        if self._budget:
            self._budget.admit_move(self.game, self.game.moves_made - 1, marked)
        self.game.mark(mark)
        self._tell(events.Marked(self.game, self.number))

    def comment(self, text: str) -> None:
        if self._budget:
            self._budget.admit_comment(self.game, text)
        self.game.add_comment(text)
        self._tell(events.Commented(self.game, self.number, text))

    def undo(self, count: int) -> None:
        if 0 < count <= self.game.moves_made:
            self._resign_if_proved_lost()
            self._scorecard.go_on()
        self._take_back(count)
        self._scorecard.count_undo()
        self._tell(events.Undone(self.game, self.number, count))

    def redo(self, count: int) -> None:
        game = self.game
        self._refuse_after_resigning()
        if game.moves_undone and not 0 < count <= game.moves_undone:
            message = ngettext(
                "cannot redo {wanted} of the {count} move undone",
                "cannot redo {wanted} of the {count} moves undone",
                game.moves_undone,
                wanted=count,
            )
            raise bad_command(message)
        # With nothing to redo, even `redo 0` is tried once, so that the game raises its error.
        for left in reversed(range(count or 1)):
            self._redo_one()
            if game.status is not Result.PLAYING:
                self._may_resign_on_leaving = False
            self._tell(events.Moved(game, self.number, is_redo=True, has_more=bool(left)))

    def restart(self) -> None:
        self._resign_if_proved_lost()
        self._scorecard.go_on()
        is_further_try = self.game.moves_made > 0 or self._scorecard.stage is Stage.ENDED
        if self.game.moves_made:
            self._take_back(self.game.moves_made)
        if is_further_try:
            self._scorecard.restart()
        self._tell(events.Restarted(self.game, self.number, is_further_try))

    def resign(self) -> None:
        if self.game.is_finished:
            raise bad_command(_("the game is over already"))
        self._resign(is_asked=True)

    def quit(self) -> None:
        self.is_over = True
        self._resign_if_proved_lost()

    def start_another(self, words: str) -> None:
        """Go on to the deal that the words after `new` ask for."""
        previous = self.game
        try:
            deal = self._deal_asked_for(words)
        except ScorpionError as error:
            raise bad_command(error.message, error.help) from None
        if deal.is_daily:
            self._refuse_a_second_daily_game(Game(deal.record))
        self._resign_if_proved_lost()
        if self.settings.player:
            deal.record.header = {"player": self.settings.player}
        self.earlier_results.add(previous.status)
        self._change_game(Game(deal.record))
        opened = events.Opened(
            self.game, self.number, previous, deal.is_sure_win, is_daily=deal.is_daily
        )
        self._tell(opened)
        self._count_help_from_the_start()

    def fix(self, text: str) -> None:
        raise bad_command(_("only the coach takes a correction: scorpion coach"))

    def skip(self) -> None:
        raise bad_command(_("only a drill has a position to skip"))

    def hint(self) -> None:
        self.advise(self.hinted())

    def hinted(self) -> events.Hinted:
        """Give the position's hint, cached. It is neither counted nor sent to the listeners."""
        game = self.game
        last = self._last_hint
        if last and last.position == game.position and last.event.game is game:
            return last.event
        hinted = events.Hinted(game, self.number, scorpion_cli.hint(game.position))
        self._last_hint = _WorkedOutHint(game.position, hinted)
        return hinted

    def trace_chains(self) -> None:
        from scorpion_cli.advice.tracing import trace_every_column

        traces = trace_every_column(self.game.position.masked())
        self.advise(events.Traced(self.game, self.number, traces))

    def solve(self) -> None:
        self.advise(events.Solved(self.game, self.number, scorpion_cli.solve(self.game.position)))

    def review(self) -> None:
        from scorpion_cli.advice.review import for_the_player, review

        whole = review(self.game, watch=self.settings.watch.moves)
        found = for_the_player(self.game, whole, self.settings.reveal)
        self.advise(events.Reviewed(self.game, self.number, found))

    def advise(self, event: events.Advised) -> None:
        """Count advice as a hint, and give it."""
        if self._scorecard.stage is Stage.NOT_BEGUN and not self.game.is_finished:
            self._begin_try()
        self._advised_starts.add(start_of(self.game.start))
        self._scorecard.count_hint()
        self._tell(event)

    @property
    def _is_helped_throughout(self) -> bool:
        return self.settings.reveal or self.mode is Mode.COACH

    def _tell(self, event: events.Event) -> None:
        for hear in self._listeners:
            hear(event)

    def _deal_asked_for(self, words: str) -> _NextDeal:
        """Give the deal that the words after `new` ask for.

        The rules stay as they are, unless the words name a variant.
        """
        request = read_deal_asked_for(words)
        variant = self.game.position.variant
        stock_rule = self.game.position.stock_rule
        if request.variant:
            variant, stock_rule = read_rules(request.variant, None)
        if request.seed is not None:
            record = numbered_deal(request.seed, variant, stock_rule)
            return _NextDeal(record, is_sure_win=False, is_daily=False)
        wanted = request.wanted if words else self.settings.wanted._replace(daily=False)
        record = pick_deal(variant, stock_rule, wanted, self.settings.watch.deals)
        is_sure_win = wanted.winnable or wanted.is_choosy
        return _NextDeal(record, is_sure_win, wanted.daily)

    def _refuse_a_second_daily_game(self, game: Game) -> None:
        count_saved = self.settings.count_saved
        if count_saved and count_saved(game):
            advice = _(
                "scorpion play --daily goes back to that game, and new {seed} starts it again",
                seed=game.seed,
            )
            raise bad_command(_("you have played today's deal already"), advice)

    def _count_help_from_the_start(self) -> None:
        if self._is_helped_throughout:
            self.advise(events.HelpedThroughout(self.game, self.number))

    def _change_game(self, game: Game) -> None:
        self.game = game
        self.number += 1
        self._may_resign_on_leaving = False
        self._scorecard = Scorecard(game, self.settings.count_saved)
        if start_of(game.start) in self._advised_starts and not self._is_helped_throughout:
            self._scorecard.count_hint()

    def _begin_try(self) -> None:
        if self._scorecard.stage is not Stage.UNDER_WAY:
            self._scorecard.begin_try()
            self._tell(events.TryBegun(self.game, self.number))

    def _refuse_after_resigning(self) -> None:
        if self.game.has_resigned:
            message = _("you have resigned, so no move is left")
            advice = _("undo goes back")
            if not self.game.moves_made:
                advice = _("restart begins the deal again")
            raise IllegalMoveError("game-over", message, advice)

    def _admitted(self, play: Play, step: Step) -> Node:
        """Give the node of a legal move, unless the game's file has no room for it."""
        node = Node(step.move or play.move, play.mark)
        if play.comment is not None:
            node.comments.append(beside_move(play.comment))
        if self._budget:
            self._budget.admit_move(self.game, self.game.moves_made, node)
        return node

    def _make_move(self, node: Node, step: Step) -> None:
        game = self.game
        self._scorecard.go_on()
        self._begin_try()
        game.add_node(node, step)
        self._scorecard.note_any_end()
        self._may_resign_on_leaving = self.resigns_when_lost and game.status is Result.PLAYING
        self._tell(events.Moved(game, self.number))

    def _take_back(self, count: int) -> None:
        self.game.undo(count)

    def _redo_one(self) -> None:
        game = self.game
        game.redo()
        try:
            if self._budget:
                self._budget.admit_move(game, game.moves_made - 1, game.last_node)
        except ScorpionError:
            game.undo()
            raise
        self._scorecard.note_any_end()

    def _resign_if_proved_lost(self) -> None:
        """Resign a game that the player is leaving, if its face-up cards prove it lost."""
        if self._may_resign_on_leaving:
            from scorpion_cli.solver.knots import find_knot

            if find_knot(self.game.position.masked()):
                self._resign(is_asked=False)

    def _resign(self, is_asked: bool) -> None:
        self._scorecard.resign()
        self._may_resign_on_leaving = False
        self._tell(events.Resigned(self.game, self.number, is_asked))


def only_a_move() -> ScorpionError:
    """Give the error for input that a game accepts, but a drill does not."""
    advice = _("hint gives one link of the chain, and skip shows the answer")
    return bad_command(_("a drill does not take that: play the moves of the best plan"), advice)
