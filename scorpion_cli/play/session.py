"""What each action does, on a terminal or a pipe alike."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import scorpion_cli  # which loads the search only once that is asked for
from notation.cards import PACK, Card
from notation.deals import Seed, read_seed
from notation.errors import IllegalMoveError, ScorpionError, UnknownCardError, bad_command, quoted
from notation.language import _, ngettext, one_of
from notation.layout import Layout, all_cards, renamed
from notation.moves import DEAL
from notation.record import RESIGNED, Comment, Record, without_ending
from notation.syntax.spelling import english_name, normalise
from notation.syntax.tokens import Command
from notation.variants import Result, Variant, read_rules
from scorpion_cli.advice.dealing import DealFilter, Level, Watch, pick_deal
from scorpion_cli.engine.game import Game, NotedMove, beside_move, numbered_deal
from scorpion_cli.engine.hidden import with_only
from scorpion_cli.engine.position import Position, start_of
from scorpion_cli.engine.tags import Tally
from scorpion_cli.play import events
from scorpion_cli.play.actions import COMMANDS, Action, Mark, Play, PromptCommand, Remark
from scorpion_cli.play.coach import Question, cards_to_fix
from scorpion_cli.play.events import Listener

_ANY_WINNABLE = DealFilter()
_NUMBER = re.compile("#|(ms)?[0-9]")
# Kinds of deal, by the start of their Russian names.
_RU_STEMS = {"легк": "gentle", "сред": "medium", "труд": "tough", "чест": "fair", "дня": "daily"}
_RU_STEMS |= {"любо": "any", "люба": "any", "клас": "classic", "усло": "hard", "упро": "easy"}
# Is told what would be added to a game, and after how many moves. It raises to refuse that.
Admit = Callable[[Game, int, NotedMove], None]


class Watchers(NamedTuple):
    """They show the progress of long work, as they hand on each deal tried or move judged."""

    deals: Watch = iter
    moves: Callable[[range], Iterable[int]] = iter


_NO_PROGRESS = Watchers()


class Session:
    """Listeners hear each event in their order, so a move is on disk before it is answered."""

    def __init__(
        self,
        game: Game,
        number: int = 1,
        wanted: DealFilter = _ANY_WINNABLE,
        is_coach: bool = False,
        resigns_when_lost: bool = False,
        watch: Watchers = _NO_PROGRESS,
        reveal: bool = False,
        player: str = "",
        has_gone_back: bool = False,
    ) -> None:
        """`player` signs each further game. `has_gone_back`: the game opens before its end."""
        self.game, self.number, self.is_coach = game, number, is_coach
        self.wanted = wanted  # the deals that a bare `new` picks from
        self.resigns_when_lost = resigns_when_lost  # on leaving a game that is proved lost
        self._watch, self._reveal, self._player = watch, reveal, player
        self._looked_into: set[object] = set()  # the start of each game that was given advice
        self.tally = self._opening_tally()
        self.tally.undos += has_gone_back
        self.is_over = self.has_resigned = False
        self.earlier_results: set[Result] = set()  # of the games that `new` has ended
        self._has_moved = False  # since the game was opened, or last ended
        self.question: Question | None = None  # which the next action is to answer
        self._told: set[Card] = set()  # the cards that the coach was told in this session
        self._listeners: list[Listener] = []
        self._admit: Admit | None = None
        self._last_hint: tuple[Position, events.Hinted] | None = None

    def open(
        self, listeners: list[Listener], admit: Admit | None = None, is_sure_win: bool = False
    ) -> None:
        self._listeners, self._admit = listeners, admit
        self._tell(events.Opened(self.game, self.number, None, is_sure_win))

    @property
    def commands(self) -> list[PromptCommand]:
        """Those that the help and Tab offer."""
        return [c for c in COMMANDS.values() if (c.in_coach if self.is_coach else c.in_play)]

    def do(self, action: Action) -> None:
        """A refusal raises, and changes nothing."""
        game, made = self.game, self.game.moves_made
        match action:
            case Play() | Command("redo") if self.has_resigned:
                message = _("you have resigned, so no move is left")
                advice = _("undo goes back") if made else _("restart begins the deal again")
                raise IllegalMoveError("game-over", message, advice)
            case Command("fix", text):
                self._fix(text)
            case Play(move) if self.question:
                self._play(self.question.play, *self.question.answered(move))
            case Command("undo") if self.question:
                self.question = None
                self._tell(events.ShowAsked(game, self.number, "board"))
            case Command(name) if self.question and name not in ("quit", "help", "rules"):
                self.question.answered(DEAL)  # which names no card, and so raises
            case Play():
                self._play(action, game.position, None)
            case Mark(mark):
                if made and self._admit:
                    self._admit(game, made - 1, game.noted_move(made)._replace(mark=mark))
                game.mark(mark)
                self._tell(events.Marked(game, self.number))
            case Remark(text):
                comment = Comment(text, made)
                if self._admit:
                    self._admit(game, made, NotedMove(None, [comment]))
                game.add_comment(text)
                self._tell(events.Commented(game, self.number, comment))
            case Command("quit"):
                self.is_over = True
                self._leave()
            case Command("resign"):
                if game.is_finished:
                    raise bad_command(_("the game is over already"))
                self._resign(is_asked=True)
            case Command("undo", text):
                if 0 < (count := _count(text)) <= made:
                    self._leave()
                    self._go_on()
                game.undo(count)
                self._count_help(undos=1)
                self._forget_undone_cards()
                self._tell(events.Undone(game, self.number, count))
            case Command("redo", text):
                self._redo(_count(text))
            case Command("restart"):
                self._leave()
                self._go_on()
                game.restart()
                self._count_help(undos=int(made > 0))
                self._tell(events.Restarted(game, self.number))
                self._forget_undone_cards()
            case Command("new", words):
                self._start_another(words)
            case Command("hint"):
                self.advise(self.hinted())
            case Command("solve"):
                self.advise(events.Solved(game, self.number, scorpion_cli.solve(game.position)))
            case Command("review"):
                from scorpion_cli.advice.review import for_the_player, review

                found = for_the_player(game, review(game, watch=self._watch.moves), self._reveal)
                self.advise(events.Reviewed(game, self.number, found))
            case Command("save", path):
                if not path:
                    raise bad_command(_("save needs a file name"), _("try: save game.sco"))
                self._tell(events.SaveAsked(game, self.number, path))
            case Command("skip"):
                raise bad_command(_("only a drill has a position to skip"))
            case Command(topic, word):
                self._tell(events.ShowAsked(game, self.number, topic, word))

    def hinted(self) -> events.Hinted:
        """The hint for the position as it stands, worked out once. No listener hears of it."""
        game, last = self.game, self._last_hint
        if not (last and last[0] == game.position and last[1].game is game):
            last = game.position, events.Hinted(game, self.number, scorpion_cli.hint(game.position))
        self._last_hint = last
        return last[1]

    def _opening_tally(self) -> Tally:
        tally = Tally.of(self.game.header)
        tally.hints += (
            self._reveal or self.is_coach or start_of(self.game.start) in self._looked_into
        )
        return tally

    def _count_help(self, hints: int = 0, undos: int = 0) -> None:
        self.tally.hints += hints
        self.tally.undos += undos
        if not self.game.is_finished:  # to look back at a game is no help in it
            self.game.header = self.tally.written_into(self.game.header)

    def advise(self, event: events.Advised) -> None:
        self._looked_into.add(start_of(self.game.start))
        self._count_help(hints=1)
        self._tell(event)

    def _tell(self, event: events.Event) -> None:
        for hear in self._listeners:
            hear(event)

    def _play(self, play: Play, position: Position, start: Layout | None) -> None:
        """`start` is given once the coach has been told cards, which `position` holds too."""
        game, made = self.game, self.game.moves_made
        self.question = None
        try:
            step = position.play(play.move)
        except UnknownCardError as unknown:
            self.question = Question(play, position, start or game.start.layout, unknown.column)
            self._tell(events.CardWanted(game, self.number, unknown.column))
            return
        if self._admit:
            beside = [] if play.comment is None else [beside_move(play.comment, made)]
            self._admit(game, made, NotedMove(step.move, beside, play.mark))
        if start:
            self._told |= {*all_cards(start)} - {*all_cards(game.start.layout)}
            self._replace_start(start)
        self._go_on()
        if self.tally.had_help:
            self._count_help()
        game.add_step(step, play.comment)
        self._has_moved = self.resigns_when_lost and game.status is Result.PLAYING
        if play.mark:
            game.mark(play.mark)
        self._tell(events.Moved(game, self.number))

    def _leave(self) -> None:
        if self._has_moved:
            from scorpion_cli.solver.explain import find_knot

            if find_knot(self.game.position.masked()):
                self._resign(is_asked=False)

    def _resign(self, is_asked: bool) -> None:
        self.game.header = without_ending(self.game.header) | {"outcome": RESIGNED}
        self.has_resigned, self._has_moved = True, False
        self._tell(events.Resigned(self.game, self.number, is_asked))

    def _go_on(self) -> None:
        """The line is about to change, so what the header says of its end no longer holds."""
        game, self.has_resigned = self.game, False
        if game.header and len(header := without_ending(game.header)) < len(game.header):
            game.header = header
            self._tell(events.StartChanged(game, self.number))

    def _fix(self, text: str) -> None:
        game, question = self.game, self.question
        if not self.is_coach:
            raise bad_command(_("only the coach takes a correction: scorpion coach"))
        now = question.position if question else game.position
        old, new = cards_to_fix(text, all_cards(now.layout), now.completed)
        names, rules = {old: new, new: old}, (game.position.variant, game.position.stock_rule)
        table = renamed(game.position.layout, names)
        try:
            game.swap_cards(old, new)
            self._go_on()
            event: events.Event = events.Corrected(game, self.number, old, new)
            self._told = {names.get(card, card) for card in self._told}
        except ScorpionError:
            try:
                self.game = Game(Record(table, *rules, header=without_ending(game.header)))
            except ScorpionError as error:  # the corrected table would settle onto a `??`
                raise bad_command(error.message) from None
            self.number, self._told, self.has_resigned = self.number + 1, set(), False
            event = events.Opened(self.game, self.number, game, correction=(old, new))
        self.question = question and question.corrected(names, is_anew=self.game is not game)
        self._tell(event)

    def _forget_undone_cards(self) -> None:
        """Only cards told to the coach become `??`: a variation may need the record's own."""
        steps = self.game.steps if self._told else ()
        if undone := self._told - {card for step in steps for card in step.turned_up}:
            self._told -= undone
            self._replace_start(with_only(self.game.start.layout, set(PACK) - undone))

    def _replace_start(self, start: Layout) -> None:
        self.game.replace_start(start)
        self._tell(events.StartChanged(self.game, self.number))

    def _redo(self, count: int) -> None:
        if self.game.moves_undone and not 0 < count <= self.game.moves_undone:
            message = ngettext(
                "cannot redo {wanted} of the {count} move undone",
                "cannot redo {wanted} of the {count} moves undone",
                self.game.moves_undone,
                wanted=count,
            )
            raise bad_command(message)
        if self.game.moves_undone:
            self._go_on()
        game = self.game
        for left in reversed(range(count or 1)):
            game.redo()
            try:
                if self._admit:
                    self._admit(game, game.moves_made - 1, game.noted_move(game.moves_made))
            except ScorpionError:
                game.undo()
                raise
            self._has_moved &= game.status is Result.PLAYING
            self._tell(events.Moved(game, self.number, is_redo=True, has_more=bool(left)))

    def _start_another(self, words: str) -> None:
        previous, is_sure_win = self.game, False
        rules = previous.position.variant, previous.position.stock_rule
        try:
            seed, variant, wanted = _read_deal_wanted(words)
            rules = read_rules(variant, None) if variant else rules
            if seed is None:
                wanted = wanted if words else self.wanted._replace(daily=False)
                record = pick_deal(*rules, wanted, self._watch.deals)
                is_sure_win = wanted.winnable or wanted.is_choosy
            else:
                record = numbered_deal(seed, *rules)
        except ScorpionError as error:
            raise bad_command(error.message, error.help) from None
        self._leave()
        record.header = {"player": self._player} if self._player else {}
        self.game, self._told = Game(record), set()
        self.tally = self._opening_tally()
        self._has_moved = self.has_resigned = False
        self.number += 1
        self.earlier_results.add(previous.status)
        self._tell(events.Opened(self.game, self.number, previous, is_sure_win))


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{0,9}", text):
        raise bad_command(_("{text} is not a number of moves", text=quoted(text)))
    return int(text or "1")


def _read_deal_wanted(words: str) -> tuple[Seed | None, Variant | None, DealFilter]:
    """The words after `new`, such as `gentle hard`, `--level gentle` or `hard 5`."""
    typed = [word.lstrip("-") for word in normalise(words).replace("# ", "#").split()]
    seeds = [read_seed(word) for word in typed if _NUMBER.match(word)]
    kinds = (word for word in typed if not _NUMBER.match(word))
    names = [_RU_STEMS.get(word.replace("ё", "е")[:4], english_name(word)) for word in kinds]
    choices = [*Level, "fair", "daily", "any", *Variant]
    for name in names:
        if name not in (*choices, "level", "variant", "seed"):
            message = _("{text} is no deal number and no kind of deal", text=quoted(name))
            offered = [*Level, _("fair"), _("daily"), _("any"), *Variant]
            raise bad_command(message, _("choose {names}", names=one_of(offered)))
    level = next((level for level in Level if level in names), None)
    variant = next((variant for variant in Variant if variant in names), None)
    wanted = DealFilter("any" not in names, level, "fair" in names, "daily" in names)
    if len(seeds) + wanted.is_choosy > 1:
        raise bad_command(_("a number names one deal, so only a variant can go with it"))
    return next(iter(seeds), None), variant, wanted
