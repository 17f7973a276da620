"""One HTML file that steps through a game. Every position in it comes from the engine."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from notation import Move, Result
from notation.cards import RUNS, SUITS, suit_name
from notation.language import _, as_sentence, shown, with_suit_signs
from notation.moves import DEAL
from notation.record import by_name
from notation.syntax.escapes import visible
from notation.syntax.spelling import as_name
from notation.writing.board import stock_name, title
from notation.writing.svg import SUIT_COLOURS, suit_symbols
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import known_part, seen_cards
from scorpion_cli.engine.merging import players_of
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.reviews import as_shown, side_line_tag
from scorpion_cli.engine.tags import REVEALS, Note, Tag, tagged, tags_in
from scorpion_cli.engine.tree import Line, MoveComment, Node
from scorpion_cli.render.annotate import line_name, stops_before
from scorpion_cli.render.game_list import ending_line, heading, shown_outcome
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.review_text import accuracy_line, chance_before
from scorpion_cli.render.templates import rendered
from scorpion_cli.render.text import effects, marked_move

_SLIP_MARKS = {"?!": 1, "?": 2, "??": 3}


def page(game: Game, at: int, reveal: bool, has_index: bool = False) -> Iterator[str]:
    """The page shows what the game's record holds, and opens at move `at`."""
    keys = by_name(game.header)
    lost_from = _lost_from(keys, game.moves_made)
    slips = _slips(game)
    worst = max(slips, key=slips.__getitem__, default=None)
    verdict, turning_point = _verdict(game, keys.get("review-cause", ""), lost_from, worst)
    is_lost = lost_from is not None or (game.is_finished and game.status is not Result.WON)
    free = {k: shown_outcome(v) if k == "outcome" else v for k, v in game.header.items()}
    others = (item for item in free.items() if not as_name(item[0]).startswith("review-"))
    header = [(heading(key), "\n".join(map(visible, text.splitlines()))) for key, text in others]
    player, deal = visible(keys.get("player", "")), title(game.position, game.seed)
    facts = {
        "at": at,
        "turningPoint": turning_point,
        "lostFrom": lost_from,
        "slips": sorted(slips),
        "worstSlip": worst,
        "deal": deal,
        "hasIndex": has_index,
        "width": game.position.rules.columns,
        "isReserve": game.position.stock_rule.is_reserve,
        "ranks": {card[:-1]: shown(card)[:-1] for card in RUNS["s"]},
        "suits": {suit: [suit_name(suit), shown(RUNS[suit][0])[-1]] for suit in SUITS},
        "colours": SUIT_COLOURS,
    }
    return rendered(
        "page.html",
        title=f"{player}: {deal}" if player else deal,
        tone="bad" if is_lost else "good" if game.status is Result.WON else "",
        reveal=reveal,
        header=header,
        verdict=verdict,
        accuracy=_accuracy(keys),
        stock=stock_name(game.position),
        symbols=suit_symbols(),
        facts=facts,
        lines=Frames(game, player, reveal, is_reviewed="review-slips" in keys),
        deal=DEAL,
        as_sentence=as_sentence,
    )


def _lost_from(keys: dict[str, str], moves_made: int) -> int | None:
    """After how many moves a review found that the game could not be won."""
    number = keys.get("review-losing-move", "")
    if re.fullmatch("[1-9][0-9]{0,5}", number) and int(number) <= moves_made:
        return int(number)
    return 0 if keys.get("review-cause") == "deal" else None


def _slips(game: Game) -> dict[int, tuple[float, int]]:
    """The number of each, with how bad it is: by a review's cost, and then by its mark."""
    found = {}
    for number, node in enumerate(game.line.nodes, 1):
        cost = _share(tags_in(node.comments).get(Tag.COST, ""))
        if cost or node.mark in _SLIP_MARKS:
            found[number] = cost or 0, _SLIP_MARKS.get(node.mark, 0)
    return found


def _verdict(game: Game, cause: str, lost_from: int | None, worst: int | None) -> tuple[str, int]:
    """The words at the top, and the move that they lead to."""
    if lost_from == 0:
        return as_sentence(_("it was the deal: no play could have won it")), 0
    if lost_from:
        said = _how_it_was_lost(cause, lost_from, game.moves[lost_from - 1])
        slip = _worst_slip(game, worst) if cause == "bad-luck" and worst != lost_from else ""
        return f"{as_sentence(said)} {slip}".strip(), lost_from
    result = as_sentence(ending_line(game))
    return f"{result} {_worst_slip(game, worst)}".strip(), worst or game.moves_made


def _how_it_was_lost(cause: str, number: int, move: Move) -> str:
    if cause == "mistake":
        return _(
            "move {number}, {move}, was a mistake, and lost the game", number=number, move=move
        )
    if cause == "bad-luck":
        return _("move {number}, {move}, lost the game, but by bad luck", number=number, move=move)
    return _("move {number}, {move}, lost the game", number=number, move=move)


def _worst_slip(game: Game, number: int | None) -> str:
    if number is None:
        return ""
    move = game.steps[number].move
    return _("The worst slip is move {number}, {move}.", number=number, move=move)


def _accuracy(keys: dict[str, str]) -> str:
    with suppress(KeyError, ValueError):
        return accuracy_line(int(keys["review-slips"]), _share(keys.get("review-accuracy", "")))
    return ""


def _share(text: str) -> float | None:
    """None for `?`, and for whatever else an editor has left there."""
    with suppress(ValueError):
        return float(text) if 0 <= float(text) <= 1 else None
    return None


class _PageLine(NamedTuple):
    """A line of the game, with all that the page says of it."""

    line: Line
    start: Position
    parent: int = -1
    """The number of the line that it leaves."""
    fork: int = 0
    """After how many of that line's moves it leaves."""
    label: str = ""
    name: str = ""
    """Which of a review's side lines it is."""
    lesson: Object | None = None
    """The lesson that is shown all along it."""
    player: str = ""


class Frames:
    """The main line and each variation, with frames that are made as they are asked for."""

    def __init__(self, game: Game, player: str, reveal: bool, is_reviewed: bool) -> None:
        self.reveal = reveal
        self.lines = [_PageLine(as_shown(game.line), game.start, player=player)]
        self.seen = None if reveal or game.is_finished else seen_cards(game)
        """The cards that the page may name. None if it may name any."""
        # Version 2.0 dropped a review's keys when the line changed, but left its chances.
        self.has_graph = is_reviewed and Tag.CHANCE in tags_in(game.line.comments)
        self._chance: float | None = None

    def __iter__(self) -> Iterator[tuple[Object, Iterator[Object]]]:
        for number, line in enumerate(self.lines):  # `_frames` adds each variation that it meets
            about = {"parent": line.parent, "fork": line.fork, "label": line.label}
            yield about | {"name": line.name, "player": line.player}, self._frames(line, number)

    def _frames(self, line: _PageLine, number: int) -> Iterator[Object]:
        position = line.start
        before = self._table(position)
        opening = line.line.comments_before_its_moves()
        said = (line.lesson or {}) | self._said(opening) | self._odds(number, 0, opening)
        yield before | {"status": position.status} | said
        for index, node in enumerate(line.line.nodes):
            notes = sorted(node.comments, key=lambda comment: not comment.is_beside)
            self._add_variations(line, number, index, position)
            step = position.play(node.move)
            position = step.position
            now = self._table(position)
            with with_suit_signs():
                what_it_does = effects(step)
            extras = {
                "mark": node.mark,
                "effects": what_it_does,
                "turnedUp": step.turned_up,
                "finishes": step.completed,
                "status": position.status if node is line.line.nodes[-1] else None,
            }
            frame = {key: value for key, value in now.items() if value != before[key]}
            frame |= {key: value for key, value in extras.items() if value}
            frame |= (line.lesson or {}) | self._said(notes) | self._odds(number, index + 1, notes)
            yield {"move": str(step.move)} | frame
            before = now

    def _table(self, position: Position) -> Object:
        view = position if self.reveal else position.masked()
        columns = {str(index): " ".join(column) for index, column in enumerate(view.columns)}
        rest = {"stock": view.stock, "completed": view.completed, "score": view.score}
        return columns | rest | ({"faceDown": view.face_down} if self.reveal else {})

    def _odds(self, line: int, made: int, comments: list[MoveComment]) -> Object:
        """What a review says of the main line after so many moves."""
        if line or not self.has_graph:
            return {}
        tags = tags_in(comments)
        odds: Object = {"odds": chance_before(self._chance)} if made else {}
        self._chance = _share(tags[Tag.CHANCE]) if Tag.CHANCE in tags else self._chance
        given_up = _share(tags.get(Tag.COST, "")) if made else None
        return odds | {"chance": self._chance} | ({"givenUp": given_up} if given_up else {})

    def _said(self, comments: list[MoveComment]) -> Object:
        """The comments on one position."""
        words = []
        for tags, text in (Note.read(comment.text) for comment in comments):
            is_secret = self.seen is not None and (Tag.SOLVE in tags or REVEALS in tags.values())
            words += [visible(text)] if text and not (is_secret or Tag.LESSON in tags) else []
        return _lesson(comments) | ({"notes": words} if words else {})

    def _veiled(self, line: Line, start: Position, tag: Tag) -> Line:
        """Cut a side line before a hidden card. A review under `--reveal` has left it whole."""
        if self.seen is None:
            return line
        part = known_part(start, line.moves, self.seen)
        if part == line.moves:
            return line
        veiled = Line([Node(move) for move in part])
        words = as_sentence(stops_before(line.moves[len(part)]))
        veiled.after(len(part)).comments.append(tagged(tag, words))
        return veiled

    def _add_variations(self, line: _PageLine, number: int, index: int, start: Position) -> None:
        node = line.line.nodes[index]
        offered = set()
        for whole in node.variations:
            tag = side_line_tag(whole)
            variation = self._veiled(whole, start, tag) if tag else whole
            if len(variation.nodes) < (2 if tag is Tag.LINE else 1):
                continue
            first = variation.nodes[0]
            name = as_sentence(line_name(tag))[:-1] if tag else ""
            player = visible(", ".join(players_of(variation)))
            if name and first.move in offered:
                label = name
            elif player or name:
                label = f"{player or name}: {marked_move(first)}"
            else:
                label = _("Instead: {move}", move=marked_move(first))
            offered.add(first.move)
            lesson = _lesson(node.comments) if tag in (Tag.PLAN, Tag.LINE) else None
            player = player or line.player
            self.lines.append(
                _PageLine(variation, start, number, index, label, name, lesson, player)
            )


def _lesson(comments: list[MoveComment]) -> Object:
    notes = (Note.read(comment.text) for comment in comments)
    if note := next((each for each in notes if Tag.LESSON in each.tags), None):
        return {"lesson": visible(note.words), "lit": note.tags[Tag.LESSON].split()}
    return {}
