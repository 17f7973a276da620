"""One HTML file that steps through a game. Every position in it comes from the engine."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from notation import Card, Comment, Record, Result, ScorpionError, Variation
from notation.cards import RUNS, SUITS, UNKNOWN, suit_name
from notation.language import _, shown
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.spelling import as_name
from notation.writing.board import stock_name, title
from notation.writing.svg import SUIT_COLOURS, suit_symbols
from scorpion_cli.advice.review import Review
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import seen_cards
from scorpion_cli.engine.merging import players_of
from scorpion_cli.engine.position import Position
from scorpion_cli.render.game_list import ending_line, heading, shown_outcome
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.review_text import accuracy_line, odds_of
from scorpion_cli.render.templates import rendered
from scorpion_cli.render.text import as_sentence, effects
from scorpion_cli.solver import LESSON_MARK, NOTE_MARK, WIN_MARK

_CARD = re.compile(r"\b(?:(?:10|[2-9AJQK])[cdhs]\b|(?:10|[2-9AJQKТВДК])[♣♦♥♠])")


def page(
    game: Game, at: int, reveal: bool, found: Review | None = None, has_index: bool = False
) -> Iterator[str]:
    """The page shows what the game's record holds, and opens at move `at`.

    `found` adds the chance of each position, which a record does not keep.
    """
    keys = {as_name(key): text for key, text in game.header.items()}
    lost_from = _lost_from(keys, game.moves_made)
    verdict, turning_point = _verdict(game, keys.get("review-cause", ""), lost_from)
    free = {k: shown_outcome(v) if k == "outcome" else v for k, v in game.header.items()}
    others = (item for item in free.items() if not as_name(item[0]).startswith("review-"))
    header = [(heading(key), "\n".join(map(visible, text.splitlines()))) for key, text in others]
    player = f"{visible(keys['player'])}: " if keys.get("player") else ""
    facts = {
        "at": at,
        "turningPoint": turning_point,
        "lostFrom": lost_from,
        "hasIndex": has_index,
        "width": game.position.rules.columns,
        "isReserve": game.position.stock_rule.is_reserve,
        "ranks": {card[:-1]: shown(card)[:-1] for card in RUNS["s"]},
        "suits": {suit: [suit_name(suit), shown(RUNS[suit][0])[-1]] for suit in SUITS},
        "colours": SUIT_COLOURS,
    }
    return rendered(
        "page.html",
        title=player + title(game.position, game.seed),
        header=header,
        verdict=verdict,
        accuracy=_accuracy(keys),
        stock=stock_name(game.position),
        symbols=suit_symbols(),
        facts=facts,
        lines=Frames(game, reveal, found),
        deal=DEAL,
        as_sentence=as_sentence,
    )


def _lost_from(keys: dict[str, str], moves_made: int) -> int | None:
    """After how many moves a review found that the game could not be won."""
    number = keys.get("review-losing-move", "")
    if re.fullmatch("[1-9][0-9]{0,5}", number) and int(number) <= moves_made:
        return int(number)
    return 0 if keys.get("review-cause") == "deal" else None


def _verdict(game: Game, cause: str, lost_from: int | None) -> tuple[str, int]:
    """The words at the top, and the move that they lead to."""
    if lost_from == 0:
        return as_sentence(_("it was the deal: no play could have won it")), 0
    if lost_from:
        played = _("move {number}, {move},", number=lost_from, move=game.steps[lost_from].move)
        verdicts = {
            "mistake": _("{played} was a mistake, and lost the game", played=played),
            "bad-luck": _("{played} lost the game, but by bad luck", played=played),
        }
        said = verdicts.get(cause) or _("{played} lost the game", played=played)
        return as_sentence(said), lost_from
    result = as_sentence(ending_line(game))
    blunder = min((index + 1 for index, mark in game.marks.items() if mark == "??"), default=None)
    if blunder is None:
        return result, game.moves_made
    return f"{result} " + _("Move {number} is marked as a blunder.", number=blunder), blunder


def _accuracy(keys: dict[str, str]) -> str:
    with suppress(KeyError, ValueError):
        if 0 <= (share := float(keys["review-accuracy"])) <= 1:
            return accuracy_line(int(keys["review-slips"]), share)
    return ""


class _Line(NamedTuple):
    moves: Record | Variation
    start: Position
    parent: int = -1  # the line that it leaves, by its number
    fork: int = 0  # after so many of that line's moves
    label: str = ""
    is_win: bool = False


class Frames:
    """The main line and each variation, with frames that are made as they are asked for."""

    def __init__(self, game: Game, reveal: bool, found: Review | None) -> None:
        self.reveal, self.found, self.seen = reveal, found, seen_cards(game)
        self.lines = [_Line(game.to_record(), game.start)]
        # The review of a game that is over may name cards that the player never saw.
        is_over = game.is_finished and game.status is not Result.WON
        self.shows_all = reveal or (is_over and "review-slips" in game.header)

    def __iter__(self) -> Iterator[tuple[Object, Iterator[Object]]]:
        for number, line in enumerate(self.lines):  # `_frames` adds each variation that it meets
            about = {"parent": line.parent, "fork": line.fork, "label": line.label}
            yield about | {"isWin": line.is_win}, self._frames(line, number)

    def _frames(self, line: _Line, number: int) -> Iterator[Object]:
        comments: dict[int, list[Comment]] = defaultdict(list)
        for comment in sorted(line.moves.comments, key=lambda comment: not comment.inline):
            comments[comment.position].append(comment)
        position = line.start
        before = self._table(position)
        yield before | {"status": position.status} | self._said(comments[0]) | self._odds(number, 0)
        for index, move in enumerate(line.moves.moves):
            notes = comments.pop(index + 1, [])
            self._add_variations(line, number, index, position, notes)
            step = position.play(move)
            position, now = step.position, self._table(step.position)
            extras = {
                "mark": line.moves.marks.get(index),
                "effects": effects(step),
                "turnedUp": step.turned_up,
                "finishes": step.completed,
                "status": position.status if index == len(line.moves.moves) - 1 else None,
            }
            frame = {key: value for key, value in now.items() if value != before[key]}
            frame |= {key: value for key, value in extras.items() if value}
            frame |= self._said(notes) | self._odds(number, index + 1)
            yield {"move": str(step.move)} | frame
            before = now

    def _table(self, position: Position) -> Object:
        view = position if self.reveal else position.masked()
        columns = {str(index): " ".join(column) for index, column in enumerate(view.columns)}
        rest = {"stock": view.stock, "completed": view.completed, "score": view.score}
        return columns | rest | ({"faceDown": view.face_down} if self.reveal else {})

    def _odds(self, line: int, made: int) -> Object:
        """What a review says of the main line after so many moves, beyond what a record holds."""
        if line or not self.found:
            return {}
        chance = self.found.chances[made]
        odds: Object = {"chance": chance and round(chance, 3)}
        if made:
            judged = self.found.moves[made - 1]
            odds["odds"] = odds_of(judged)
            if judged.kind:
                odds["givenUp"] = round(1 - judged.share_kept, 3)
        return odds

    def _said(self, comments: list[Comment]) -> Object:
        """The comments on one position. The solver's have `??` for the cards never seen."""
        said: Object = {}
        notes = []
        lessons = " ".join(each.text for each in comments if each.text.startswith(LESSON_MARK))
        for comment in comments:
            text = visible(comment.text.removeprefix(LESSON_MARK).removeprefix(NOTE_MARK).strip())
            if comment.text.startswith(LESSON_MARK):  # which rests on the player's view alone
                said["lesson"], said["lit"] = text, list(map(Card, _CARD.findall(text)))
            elif not comment.text.startswith(NOTE_MARK):
                notes += [text] if text else []
            elif (why := text.partition(": ")[2]) and why in lessons:
                continue  # it would only say the lesson again
            elif not comment.text.startswith(WIN_MARK):
                notes.append(as_sentence(masked := _CARD.sub(self._if_seen, text)))
                said |= {"hasUnseen": True} if masked != text else {}
        return said | ({"notes": notes} if notes else {})

    def _if_seen(self, name: re.Match[str]) -> str:
        return name[0] if self.shows_all or Card(name[0]) in self.seen else UNKNOWN

    def _add_variations(
        self, line: _Line, number: int, index: int, position: Position, notes: list[Comment]
    ) -> None:
        wins = []
        for text in (note.text for note in notes if note.text.startswith(WIN_MARK)):
            with suppress(ScorpionError, IndexError):  # the comment may have been edited
                wins.append(self._win(text.removeprefix(WIN_MARK).split(), position))
        for variation in line.moves.variations.get(index, ()):
            if any(variation == Variation(win.moves[:1]) for win, _label in wins):
                continue  # it is only the first move of the win
            first = shown(variation.moves[0]) + variation.marks.get(0, "")
            players = visible(", ".join(players_of(variation)))
            label = f"{players}: {first}" if players else _("Instead: {move}", move=first)
            self.lines.append(_Line(variation, position, number, index, label))
        self.lines += (_Line(win, position, number, index, label, True) for win, label in wins)

    def _win(self, moves: list[str], position: Position) -> tuple[Variation, str]:
        win, label = Variation(), _("The win: {move}", move=position.play(moves[0]).move)
        for move in moves:
            position, played, turned_up, _suits = position.play(move)
            if not (self.shows_all or self.seen.issuperset(turned_up)):
                text = _(
                    "The win goes on with {move}, which turns up a card that this game has not."
                    " To see all of it, make this page with review --reveal.",
                    move=played,
                )
                win.comments.append(Comment(text, len(win.moves)))
                break
            win.moves += [played] if played is not None else []
        return win, label
