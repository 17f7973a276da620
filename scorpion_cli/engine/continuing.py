"""A game as `--record` keeps it, so that going back loses nothing that mattered.

Two kinds of line are held: that of a file which is being continued, and one that was won, lost or
resigned. While the player only goes back and forth along the held line, the record is that line.
Once the player goes another way, the new way is the main line, and the held one is a variation:

    held      2d-7 5d-2 8h-4
    played    2d-7 3h-6
    recorded  2d-7 3h-6 (5d-2 8h-4)
"""

from notation import Card, ScorpionError
from notation.language import _
from notation.writing.records import game_text
from scorpion_cli.engine.correcting import all_that_is_known, replace_start, swap_cards
from scorpion_cli.engine.counts import Counts
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.reviews import drop_reviews_mark, has_review_notes, take_review
from scorpion_cli.engine.tags import Tag, tagged
from scorpion_cli.engine.tree import Line, MoveComment


class RecordedGame:
    """It is told of each change of the game, and changes nothing in the game itself."""

    def __init__(self, game: Game, held: Game | None = None) -> None:
        """`held` is the whole game of the file that is being continued."""
        self._game = game
        self._held = held
        self._is_held_changed = held is None
        # This is for how many moves the game follows the held line.
        self._shared = 0
        self._set_aside: list[Game] = []
        self.follow()

    @property
    def is_as_read(self) -> bool:
        """Whether the record is still all that the continued file held, and no more."""
        return self._is_on_held_line and not self._is_held_changed

    @property
    def where_the_player_stands(self) -> int | None:
        """After how many moves of the main line. None if the player stands at its end."""
        return self._shared if self._is_on_held_line and self._shared < self._length else None

    def take_games_set_aside(self) -> list[Game]:
        """Give the held lines that could not stay in one record with the game, each once."""
        games = self._set_aside
        self._set_aside = []
        return games

    def whole(self) -> Game:
        """Give the game that the record is to hold. It must not be changed."""
        if self._held is None:
            return self._game
        if self._is_on_held_line:
            return self._held
        joined = self._joined_with(self._held)
        if joined is None:
            self._set_held_aside()
        return joined or self._game

    def follow(self, is_typed_move: bool = False) -> None:
        """Take note that the game has gone forward or back, or has ended.

        A move of the held line that is typed again may bring a new comment or mark.
        """
        game = self._game
        self._shared = min(self._shared, game.moves_made)
        while self._held and self._shared < min(self._length, game.moves_made):
            if self._held.line.nodes[self._shared].move != game.line.nodes[self._shared].move:
                break
            self._shared += 1
        if is_typed_move and self._held and self._is_on_held_line:
            self._add_notes_of_last_move(self._held)
        if game.is_finished and not self._is_on_held_line:
            self._hold(self.whole().copy())
        elif game.is_finished and (held := self._unfinished_held_here()):
            held.remove_review()
            self._set_header(held, game.header)

    def add_comment(self, comment: MoveComment) -> None:
        """Keep a comment that was typed where the game stands, if that is on the held line."""
        if self._held and self._is_on_held_line:
            self._held.line.after(self._shared).comments.append(comment)
            self._is_held_changed = True

    def _add_notes_of_last_move(self, held: Game) -> None:
        node = held.line.nodes[self._shared - 1]
        for comment in self._game.last_node.comments:
            if all(comment.text != each.text for each in node.comments):
                node.add_comment(comment)
                self._is_held_changed = True
        self.add_mark()
        own_try = Counts.of(self._game.header).try_number
        if self._shared == self._length and own_try > Counts.of(held.header).try_number:
            self.take_counts()

    def add_mark(self) -> None:
        """Keep the last move's mark. A move has only one, so an earlier one becomes a comment."""
        mark = self._game.last_node.mark
        if not (mark and self._held and self._is_on_held_line):
            return
        node = self._held.line.nodes[self._shared - 1]
        drop_reviews_mark(node)
        if node.mark == mark:
            return
        if node.mark:
            words = _("this move was marked {mark}", mark=node.mark)
            node.comments.append(tagged(Tag.WAS, words, node.mark))
        node.mark = mark
        self._is_held_changed = True

    def take_hints(self) -> None:
        """Count advice at once, though no move may follow it."""
        self._raise_counts(Counts(hints=Counts.of(self._game.header).hints))

    def take_counts(self) -> None:
        """Give the held line the counts of the game, which is known to be the same game."""
        self._raise_counts(Counts.of(self._game.header))

    def swap_cards(self, one: Card, other: Card) -> None:
        """Follow a correction. A held line that it would make illegal is set aside as it is."""
        if self._held is None:
            return
        try:
            swap_cards(self._held, one, other)
        except ScorpionError:
            self._set_held_aside()
        else:
            self._held.remove_review()
            self._is_held_changed = True
        self.follow()

    @property
    def _length(self) -> int:
        return self._held.moves_made if self._held else 0

    @property
    def _is_on_held_line(self) -> bool:
        return self._held is not None and self._shared == self._game.moves_made

    def _unfinished_held_here(self) -> Game | None:
        """Give the held game if it is unfinished, and the player stands at its end."""
        is_at_its_end = self._is_on_held_line and self._shared == self._length
        return self._held if self._held and is_at_its_end and not self._held.is_finished else None

    def _hold(self, game: Game) -> None:
        self._held = game
        self._shared = game.moves_made
        self._is_held_changed = True

    def _set_held_aside(self) -> None:
        if self._held:
            self._set_aside.append(self._held)
        self._held = None

    def _raise_counts(self, counts: Counts) -> None:
        held = self._held
        if held and not held.is_finished:
            own = Counts.of(held.header)
            if own.at_least(counts) != own:
                self._set_header(held, own.at_least(counts).written_into(held.header))

    def _set_header(self, held: Game, header: dict[str, str]) -> None:
        held.header = header.copy()
        self._is_held_changed = True

    def _joined_with(self, held: Game) -> Game | None:
        """Give the game with the held line as a variation. None if no record can hold both."""
        game = self._game
        fork = self._shared
        line = held.line.copy()
        if has_review_notes(line):
            take_review(line)
        new_way = [node.copy() for node in game.line.nodes[fork:]]
        line.turn_off(fork, new_way)
        if game.is_finished:
            new_way[0].variations = [
                each for each in new_way[0].variations if not _only_repeats(each, Line(new_way))
            ]
        joined = game.with_line(line)
        # The coach forgets the cards of a move that is undone, but the held line needs them.
        if held.start != game.start:
            layout = all_that_is_known(held.start.layout, game.start.layout)
            if layout is None:
                return None
            replace_start(joined, layout)
        return joined if fork == self._length or _fits_in_a_file(joined) else None


def _only_repeats(variation: Line, main: Line) -> bool:
    """Whether a variation has the moves of the main line, and nothing else."""
    is_noted = any(node.mark or node.comments or node.variations for node in variation.nodes)
    return variation.moves == main.moves and not (is_noted or variation.comments_before_its_moves())


def _fits_in_a_file(game: Game) -> bool:
    try:
        game_text(game.to_record())
    except ScorpionError:
        return False
    return True
