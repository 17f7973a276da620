"""Playing on in a record, so that nothing that it held is lost."""

from dataclasses import replace

from notation import Card, Comment, Record, Variation
from notation.language import _
from notation.record import is_resigned
from scorpion_cli.engine.game import Game, with_cards_renamed
from scorpion_cli.engine.tags import Tag, tagged


class Continued:
    """What a record held, and the comments and marks that have been typed on its moves since."""

    def __init__(self, whole: Game) -> None:
        self.held = self.as_read = whole.stated_record()
        self._whole = whole  # the held moves as they were played, for `swap_cards`

    def record_of(self, game: Game) -> Record:
        """What is held, while the game's line is only a beginning of it. Or else the game's line,
        with the held one as a variation from where the two part.
        """
        held, fork = self.held, self._shared_moves(game)
        if fork == game.moves_made:
            resigns = fork == len(held.moves) and is_resigned(game.status, game.header)
            is_news = resigns and not is_resigned(game.status, held.header)
            return replace(held, header=game.header) if is_news else held
        record = game.to_record()
        later = [comment for comment in record.comments if comment.position > fork]
        record.comments = [comment for comment in held.comments if comment.position <= fork] + later
        record.marks = {at: mark for at, mark in record.marks.items() if at >= fork}
        record.marks |= {at: mark for at, mark in held.marks.items() if at < fork}
        record.variations = {at: lines for at, lines in held.variations.items() if at < fork}
        if fork < len(held.moves):
            record.variations[fork] = [_line_from(fork, held), *held.variations.get(fork, ())]
        return record

    def add_comment(self, game: Game, comment: Comment) -> None:
        """One that was typed where the game stands. Off the held line, the game alone keeps it."""
        if self._shared_moves(game) < game.moves_made:
            return
        at, comments = game.moves_made, self.held.comments
        if comment.inline and (others := [each for each in comments if each.position == at]):
            if comment.text in (each.text for each in others):  # the move was only typed again
                return
            comment = Comment(comment.text, at) if any(c.inline for c in others) else comment
        self.held = replace(self.held, comments=[*comments, comment])

    def add_mark(self, game: Game, mark: str) -> None:
        """For the game's last move. A move has one mark, so an earlier one becomes a comment."""
        index = game.moves_made - 1
        old = self.held.marks.get(index)
        if mark != old and self._shared_moves(game) == game.moves_made:
            self.held = replace(self.held, marks=self.held.marks | {index: mark})
            if old:
                words = _("this move was marked {mark}", mark=old)
                self.add_comment(game, Comment(tagged(Tag.WAS, words, old), index + 1))

    def swap_cards(self, one: Card, other: Card) -> None:
        """As `Game.swap_cards`, which raises if a held move would then not be legal."""
        self._whole.swap_cards(one, other)
        self.held = with_cards_renamed(self.held, {one: other, other: one})
        self.held.result = self._whole.status

    def _shared_moves(self, game: Game) -> int:
        pairs = list(zip(self.held.moves, game.moves, strict=False))
        return next((at for at, (old, new) in enumerate(pairs) if old != new), len(pairs))


def _line_from(fork: int, record: Record) -> Variation:
    marks = {at - fork: mark for at, mark in record.marks.items() if at >= fork}
    later = (comment for comment in record.comments if comment.position > fork)
    comments = [c._replace(anchor=c.position - c.inline - fork) for c in later]
    variations = {at - fork: lines for at, lines in record.variations.items() if at > fork}
    return Variation(record.moves[fork:], marks, comments, variations)
