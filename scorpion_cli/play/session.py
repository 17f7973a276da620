"""What each action does, on a terminal or a pipe alike."""

import re
from collections.abc import Callable, Iterable

from notation.cards import Card
from notation.deals import read_seed
from notation.errors import ScorpionError, quoted
from notation.language import _, one_of
from notation.layout import Layout, all_cards
from notation.moves import DEAL, Move
from notation.record import Comment
from notation.syntax.spelling import normalise
from notation.syntax.tokens import Command
from notation.variants import Variant, read_rules
from notation.writing import step_text
from scorpion_cli.advice.dealing import DealFilter, Watch, pick_deal
from scorpion_cli.advice.ease import Level
from scorpion_cli.engine.game import Game, add_comment, beside_move, numbered_deal, restate, text_at
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.play.actions import Action, Mark, Play, Remark
from scorpion_cli.play.coach import Question, forgetting, question
from scorpion_cli.play.events import (
    Advised,
    Analysed,
    Asked,
    Asking,
    Commented,
    Event,
    Hinted,
    Learnt,
    Listener,
    Marked,
    Moved,
    Opened,
    Restarted,
    Reviewed,
    SaveAsked,
    Solved,
    Undone,
)
from scorpion_cli.play.room import Room
from scorpion_cli.solver import MAX_NODES

_ANY_WINNABLE = DealFilter()
_RUSSIAN = {"легк": "gentle", "сред": "medium", "труд": "tough", "чест": "fair", "дня": "daily"}
_TAKE_AN_ARGUMENT = ("undo", "new", "save")


class Session:
    """Listeners hear each event in their order, so a move is on disk before it is answered."""

    def __init__(
        self,
        game: Game,
        number: int = 1,
        wish: DealFilter = _ANY_WINNABLE,
        watch: Watch = iter,
        watch_moves: Callable[[range], Iterable[int]] = iter,
    ) -> None:
        self.game = game
        self.number = number
        self.wish = wish
        self.watch, self.watch_moves = watch, watch_moves  # these show long work's progress
        self.is_over = False
        self.question: Question | None = None  # which the next action is to answer
        self._told: set[Card] = set()  # the cards that were learnt by asking
        self._listeners: list[Listener] = []
        self._room: Room | None = None

    def open(self, listeners: list[Listener], is_kept: bool, is_sure_win: bool = False) -> None:
        """A game that `is_kept` in a file may not outgrow the limits of one."""
        self._listeners = listeners
        self._room = Room(self.game) if is_kept else None
        if has_unknown_cards(self.game.steps[0].position):
            self._told = {card for step in self.game.steps[1:] for card in step.turned_up}
        self._tell(Opened(self.game, self.number, None, is_sure_win))

    def do(self, action: Action) -> None:
        """A refusal raises, and changes nothing."""
        match action:
            case Play(move) if self.question:
                self._play_or_ask(self.question.play, *self.question.answered(move))
            case Command("undo") if self.question:
                self.question = None
                self._tell(Asked(self.game, self.number, "board"))
            case Command(name) if self.question and name not in ("quit", "help", "rules"):
                self.question.answered(DEAL)
            case Play() if has_unknown_cards(self.game.position):
                self._play_or_ask(action, self.game.position, self.game.steps[0].position.layout)
            case Play(move, comment, mark):
                self._play(move, comment, mark)
            case Mark(mark):
                self._mark(mark)
            case Remark(text):
                made = self.game.moves_made
                lines = self._admit(step_text(None, [Comment(text, made)]), made, is_move=False)
                add_comment(self.game, text)
                self._tell(Commented(self.game, self.number, lines))
            case Command(name, argument):
                self._command(name, argument)

    def hinted(self) -> Hinted:
        """A hint that nobody asked for, as the coach gives one. No listener hears of it."""
        from scorpion_cli.advice.hints import advise

        return Hinted(self.game, self.number, *advise(self.game.position))

    def _play_or_ask(self, play: Play, position: Position, start: Layout) -> None:
        self.question = question(play, position, start)
        if self.question:
            self._tell(Asking(self.game, self.number, self.question.column))
            return
        if position != self.game.position:
            self._told |= {*all_cards(position.layout)} - {*all_cards(self.game.position.layout)}
            self._restate(start)
        self._play(*play)

    def _forget_undone_cards(self) -> None:
        if self._told and (
            undone := self._told - {c for step in self.game.steps for c in step.turned_up}
        ):
            self._told -= undone
            self._restate(forgetting(self.game.steps[0].position.layout, undone))

    def _restate(self, start: Layout) -> None:
        restate(self.game, start)
        self._tell(Learnt(self.game, self.number))

    def _tell(self, event: Event) -> None:
        for hear in self._listeners:
            hear(event)

    def _admit(self, lines: str, after: int, is_move: bool = True) -> str:
        if self._room:
            self._room.take(lines, after, is_move)
        return lines

    def _play(self, move: Move, comment: str | None, mark: str) -> None:
        game, made = self.game, self.game.moves_made
        written = game.position.play(move).move
        beside = [] if comment is None else [beside_move(comment, made)]
        lines = self._admit(step_text(written, beside, mark), made)
        game.play(move, comment)
        if mark:
            game.mark(mark)
        self._tell(Moved(game, self.number, lines))

    def _mark(self, mark: str) -> None:
        game, made = self.game, self.game.moves_made
        lines = self._admit(text_at(game, made, mark), made - 1) if made and self._room else ""
        game.mark(mark)
        self._tell(Marked(game, self.number, lines))

    def _command(self, name: str, argument: str) -> None:
        game, number = self.game, self.number
        if argument and name not in _TAKE_AN_ARGUMENT:
            message = _(
                "{command} takes nothing after it, but got {text}",
                command=name,
                text=quoted(argument),
            )
            raise ScorpionError("bad-command", message)
        match name:
            case "quit":
                self.is_over = True
            case "undo":
                count = _number_of_moves(argument or "1")
                game.undo(count)
                self._forget_undone_cards()
                self._tell(Undone(game, number, "", count))
            case "redo":
                self._redo()
            case "restart":
                game.restart()
                self._tell(Restarted(game, number, ""))
                self._forget_undone_cards()
            case "new":
                self._start_another(argument)
            case "hint" | "solve" | "analyze" | "review":
                self._tell(self._advice(name))
            case "save" if not argument:
                raise ScorpionError(
                    "bad-command", _("save needs a file name"), _("try: save game.sco")
                )
            case "save":
                self._tell(SaveAsked(game, number, argument))
            case _:
                self._tell(Asked(game, number, name))

    def _advice(self, name: str) -> Advised:
        from scorpion_cli.advice.review import diagnose, reviewed
        from scorpion_cli.solver.solution import solve

        game, number = self.game, self.number
        if name == "hint":
            return self.hinted()
        if name == "solve":
            return Solved(game, number, solve(game.position))
        if name == "analyze":
            return Analysed(game, number, diagnose(game))
        return Reviewed(game, number, reviewed(game, MAX_NODES, self.watch_moves))

    def _redo(self) -> None:
        game = self.game
        game.redo()
        made = game.moves_made
        try:
            lines = self._admit(text_at(game, made) if self._room else "", made - 1)
        except ScorpionError:
            game.undo()
            raise
        self._tell(Moved(game, self.number, lines, is_redo=True))

    def _start_another(self, words: str) -> None:
        previous = self.game
        rules = previous.position.variant, previous.position.stock_rule
        try:
            if is_numbered := bool(re.match("#|(ms)?[0-9]", normalise(words))):
                record = numbered_deal(read_seed(words), *rules)
            else:
                variant, wish = _wish(words) if words else (None, self.wish._replace(daily=False))
                rules = read_rules(variant, None) if variant else rules
                record = pick_deal(*rules, wish, self.watch)
        except ScorpionError as error:
            raise ScorpionError("bad-command", error.message, error.help) from None
        self.game = Game(record)
        self.number += 1
        self._told = set()
        self._room = self._room and Room(self.game)
        self._tell(
            Opened(
                self.game,
                self.number,
                previous,
                not is_numbered and (wish.winnable or wish.is_choosy),
            )
        )


def _wish(words: str) -> tuple[Variant | None, DealFilter]:
    """The words may be typed as the flags of `play` are."""
    names = [
        _RUSSIAN.get(word.replace("ё", "е")[:4], word.lstrip("-"))
        for word in normalise(words).split()
    ]
    choices = [*Level, "fair", "daily", "any", *Variant]
    for name in names:
        if name not in (*choices, "level", "variant"):
            message = _("{text} is no deal number and no kind of deal", text=quoted(name))
            raise ScorpionError("bad-command", message, _("choose {names}", names=one_of(choices)))
    level = next((level for level in Level if level in names), None)
    variant = next((variant for variant in Variant if variant in names), None)
    return variant, DealFilter("any" not in names, level, "fair" in names, "daily" in names)


def _number_of_moves(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise ScorpionError("bad-command", _("{text} is not a number of moves", text=quoted(text)))
    return int(text)
