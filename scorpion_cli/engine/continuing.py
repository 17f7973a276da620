"""A game as `--record` keeps it, so that going back loses nothing that mattered.

Most moves that are undone are simply dropped. But two kinds of line of moves are protected: that of
a file that is being continued, and one that was won, lost or resigned. While the player only goes
back and forth along the protected line, the record is that line. Once the player goes another way,
the new way is the main line, and the rest of the protected one becomes a variation, in parentheses:

    protected   2d-7 5d-2 8h-4
    played      2d-7 3h-6
    recorded    2d-7 3h-6 (5d-2 8h-4)

If one record cannot hold both, as when they would pass its limits, the protected line is set aside,
and is written as a game of its own.
"""

from notation import Card, ScorpionError
from notation.language import _
from notation.writing.records import game_text
from scorpion_cli.engine.correcting import all_that_is_known, replace_start, swap_cards
from scorpion_cli.engine.counts import Counts
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import Tag, tagged
from scorpion_cli.engine.reviews import drop_reviews_mark, has_review_notes, take_review
from scorpion_cli.engine.tree import Line, MoveComment


class RecordedGame:
    """Works out what the record of a game is to hold.

    It must be told of each change of the game, and it changes nothing in the game itself.
    """

    def __init__(self, game: Game, continued: Game | None = None) -> None:
        """`continued` is the whole game of the file that is being continued, if there is one."""
        self._game = game
        # The main line of this game is the protected line.
        self._protected = continued
        self._differs_from_the_file = continued is None
        # The game follows the protected line for this number of moves.
        self._shared = 0
        self._set_aside: list[Game] = []
        self.follow()

    @property
    def is_as_read(self) -> bool:
        """Whether the record still holds exactly what was read from the continued file."""
        return self._is_on_protected_line and not self._differs_from_the_file

    @property
    def where_the_player_stands(self) -> int | None:
        """After how many moves of the record's main line the player stands, or None at its end."""
        if self._is_on_protected_line and self._shared < self._protected_length:
            return self._shared
        return None

    def take_games_set_aside(self) -> list[Game]:
        """Give, and then forget, the protected lines that did not fit in the game's record."""
        games = self._set_aside
        self._set_aside = []
        return games

    def whole(self) -> Game:
        """Give the game that the record is to hold. The caller must not change it."""
        if self._protected is None:
            return self._game
        if self._is_on_protected_line:
            return self._protected
        joined = self._joined_with(self._protected)
        if joined is None:
            self._set_protected_aside()
            return self._game
        return joined

    def follow(self, is_typed_move: bool = False) -> None:
        """Take note that the game has gone forward or back, or has ended.

        A move of the protected line that is typed again may bring a new comment or mark (`!`, `?`).
        """
        self._count_shared_moves()
        if is_typed_move and self._protected and self._is_on_protected_line:
            self._add_notes_of_last_move(self._protected)
        if self._game.is_finished:
            self._protect_the_ending()

    def add_comment(self, comment: MoveComment) -> None:
        """Keep a comment that was typed where the game stands, if that is on the protected line."""
        if self._protected and self._is_on_protected_line:
            self._protected.line.after(self._shared).comments.append(comment)
            self._differs_from_the_file = True

    def add_mark(self) -> None:
        """Copy the last move's mark to the protected line. A mark it replaces becomes a comment."""
        mark = self._game.last_node.mark
        if not (mark and self._protected and self._is_on_protected_line):
            return
        node = self._protected.line.nodes[self._shared - 1]
        drop_reviews_mark(node)
        if node.mark == mark:
            return
        if node.mark:
            words = _("this move was marked {mark}", mark=node.mark)
            node.comments.append(tagged(Tag.WAS, words, node.mark))
        node.mark = mark
        self._differs_from_the_file = True

    def take_hints(self) -> None:
        """Copy the game's count of hints to the protected line now, in case no move follows."""
        hints = Counts.of(self._game.header).hints
        self._raise_counts(Counts(hints=hints))

    def take_counts(self) -> None:
        """Copy the counts of hints, undos and tries to a protected line that the game resumes."""
        self._raise_counts(Counts.of(self._game.header))

    def swap_cards(self, one: Card, other: Card) -> None:
        """Swap two cards in the protected line too, after the player has corrected a mistyped card.

        If that would make the protected line illegal, the line is set aside as it is.
        """
        if self._protected is None:
            return
        try:
            swap_cards(self._protected, one, other)
        except ScorpionError:
            self._set_protected_aside()
        else:
            self._protected.remove_review()
            self._differs_from_the_file = True
        self.follow()

    @property
    def _protected_length(self) -> int:
        return self._protected.moves_made if self._protected else 0

    @property
    def _is_on_protected_line(self) -> bool:
        return self._protected is not None and self._shared == self._game.moves_made

    def _count_shared_moves(self) -> None:
        # Counting resumes where it last stopped, so that each move need not compare the whole line.
        self._shared = min(self._shared, self._game.moves_made)
        if self._protected is None:
            return
        played = self._game.line.nodes
        protected = self._protected.line.nodes
        most = min(self._protected_length, self._game.moves_made)
        while self._shared < most and played[self._shared].move == protected[self._shared].move:
            self._shared += 1

    def _add_notes_of_last_move(self, protected: Game) -> None:
        node = protected.line.nodes[self._shared - 1]
        for comment in self._game.last_node.comments:
            if all(comment.text != each.text for each in node.comments):
                node.add_comment(comment)
                self._differs_from_the_file = True
        self.add_mark()
        # A try is one game on a deal. If a later try repeats the whole line, its counts are kept.
        own_try = Counts.of(self._game.header).try_number
        protected_try = Counts.of(protected.header).try_number
        if self._shared == self._protected_length and own_try > protected_try:
            self.take_counts()

    def _protect_the_ending(self) -> None:
        protected = self._protected
        if protected is None or not self._is_on_protected_line:
            self._protected = self.whole().copy()
            self._shared = self._protected.moves_made
            self._differs_from_the_file = True
        elif self._shared == protected.moves_made and not protected.is_finished:
            # The player has resigned at the protected line's end. That changes only the header.
            protected.remove_review()
            self._set_header(protected, self._game.header)

    def _set_protected_aside(self) -> None:
        if self._protected:
            self._set_aside.append(self._protected)
        self._protected = None

    def _raise_counts(self, counts: Counts) -> None:
        """Raise the protected line's counts to these. Those of a finished line stay as they are."""
        protected = self._protected
        if protected is None or protected.is_finished:
            return
        old = Counts.of(protected.header)
        new = old.at_least(counts)
        if new != old:
            self._set_header(protected, new.written_into(protected.header))

    def _set_header(self, protected: Game, header: dict[str, str]) -> None:
        protected.header = header.copy()
        self._differs_from_the_file = True

    def _joined_with(self, protected: Game) -> Game | None:
        """Give the game with the protected line as a variation, or None if that cannot be."""
        joined = self._game.with_line(self._line_that_turns_off(protected))
        # In `scorpion coach`, the player names each hidden card as it turns up, and an undo makes
        # it unknown again. The protected line still needs those cards.
        if protected.start != self._game.start:
            layout = all_that_is_known(protected.start.layout, self._game.start.layout)
            if layout is None:
                return None
            replace_start(joined, layout)
        only_goes_on = self._shared == self._protected_length
        if only_goes_on or _fits_in_a_file(joined):
            return joined
        return None

    def _line_that_turns_off(self, protected: Game) -> Line:
        """Give a copy of the protected line, with the game's moves as its main line."""
        line = protected.line.copy()
        # A review is true only of the main line that it was made for.
        if has_review_notes(line):
            take_review(line)
        new_way = [node.copy() for node in self._game.line.nodes[self._shared :]]
        line.turn_off(self._shared, new_way)
        # A line that has ended before, and now ends again, is not kept twice.
        if self._game.is_finished:
            fork = new_way[0]
            main = Line(new_way)
            fork.variations = [each for each in fork.variations if not _only_repeats(each, main)]
        return line


def _only_repeats(variation: Line, main: Line) -> bool:
    """Whether a variation has the moves of the main line, and nothing else."""
    if variation.moves != main.moves or variation.comments_before_its_moves():
        return False
    return not any(node.mark or node.comments or node.variations for node in variation.nodes)


def _fits_in_a_file(game: Game) -> bool:
    try:
        game_text(game.to_record())
    except ScorpionError:
        return False
    return True
