"""Finding a slip's lesson: its kind, and one claim about the board that says why it is worse.

A slip is a move that is clearly worse than the best. A plan is the moves up to the next card that
turns up, and a chain is a shortest plan that turns one up in a given column. A knot is a set of
cards that wait for each other for ever. A view is a position with its hidden cards unknown, and a
guess is one way that they could lie.

The slip is compared with the better plan, on the view alone. A knot, or a chain that the slip has
cut, settles the matter. Otherwise the two tables are compared, for empty columns, buried cards and
chains. A card is buried if the card that it needs lies in its own tail, which is the cards that lie
on it.
"""

from itertools import pairwise

from notation import Card, Move
from notation.cards import ACE, KING, SUITS
from notation.moves import DEAL
from scorpion_cli.advice.chain_play import newly_buried
from scorpion_cli.advice.lessons import (
    Buries,
    CutsChain,
    DealsEarly,
    Difference,
    LeavesFewerColumns,
    Lesson,
    LosesChain,
    MisgivesColumn,
    ShowsNothing,
    SlipKind,
    SpendsColumn,
    TiesKnot,
)
from scorpion_cli.advice.plans import Plan, Planner
from scorpion_cli.advice.sample import Sample
from scorpion_cli.advice.tracing import where_line_fails
from scorpion_cli.engine.foresight import foreseen, foreseen_after, turned_columns
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.tails import is_buried, tail_of
from scorpion_cli.solver.chains import Chain, Moves, chains_of, is_any_shorter
from scorpion_cli.solver.knots import Knot, find_knot, has_knot
from scorpion_cli.solver.obstacles import Block, Obstacle, find_obstacle
from scorpion_cli.solver.solution import some_win

# A harm that can be seen may not be the reason. So it is checked on this many of the guesses that
# only the better plan wins, and must be what stops the win in this share of them.
_GUESSES_FOR_A_CHECK = 9
_LEAST_SUPPORT = 1 / 3
# These guesses are known to be winnable, so a win is soon found again.
_MAX_NODES = 3000


def find_lesson(planner: Planner, played: Plan, better: Plan) -> Lesson:
    """Explain why `played`, the best plan that starts with the slip, is worse than `better`."""
    view = planner.sample.view
    kind, settled = kind_of_slip(view, planner.chains, played.moves[0], better.moves)
    claim = settled or _Comparison(planner, played, better).difference()
    return Lesson(view, played.moves, better.moves, kind, claim)


def kind_of_slip(
    view: Position, chains: list[Chain], slip: Move, better: Moves
) -> tuple[SlipKind, TiesKnot | CutsChain | None]:
    """Give the kind and, where that settles it, the claim. `chains` are those of the view."""
    if slip == DEAL:
        return SlipKind.IDLE if chains else SlipKind.CHOICE, None
    after = foreseen(view, slip)
    knot = find_knot(after)
    if knot:
        return SlipKind.KNOT, _tied(knot)
    if turned_columns(after) or not chains:
        return SlipKind.CHOICE, None
    chains_after = chains_of(after)
    columns_after = {chain.column for chain in chains_after}
    ended = [chain for chain in chains if chain.column not in columns_after]
    cut = _cut_chain(view, ended, after, better)
    if cut:
        return SlipKind.CUT, cut
    return SlipKind.CHOICE if is_any_shorter(chains, chains_after) else SlipKind.IDLE, None


def _tied(knot: Knot) -> TiesKnot:
    view = knot.position
    if knot.ring:
        return TiesKnot(knot)
    # If a spare column for each king would undo the knot, it is the kings that are in the way.
    spare = len(SUITS)
    roomy = view._replace(
        columns=view.columns + ((),) * spare, face_down=view.face_down + (0,) * spare
    )
    kings = tuple(
        card
        for column in view.columns
        for under, card in pairwise(column)
        if card.rank == KING and under.rank != ACE
    )
    if kings and not has_knot(roomy):
        return TiesKnot(knot, kings=kings)
    buried = next((card for card in knot.stuck if _is_buried_for_good(knot, card)), None)
    return TiesKnot(knot, buried=buried)


def _is_buried_for_good(knot: Knot, card: Card) -> bool:
    """Whether a card's next higher one is in its tail, and each card up to that one must stay."""
    tail = tail_of(knot.position, card)
    if card.builds_on not in tail:
        return False
    pairs = pairwise((card, *tail[: tail.index(card.builds_on) + 1]))
    return all(each in knot.stuck or each.builds_on is under for under, each in pairs)


def _cut_chain(
    view: Position, ended: list[Chain], after_slip: Position, better: Moves
) -> CutsChain | None:
    """Of the chains that the slip has ended, give one that the better plan plays, or else keeps."""
    after_better = foreseen_after(view, better)
    for column, _moves in ended:
        if column in turned_columns(after_better):
            stop = where_line_fails(after_slip, better, meant_for=view)
            return CutsChain(column, better, is_played=True, stop=stop)
    still_there = {chain.column for chain in chains_of(after_better)} if ended else ()
    for column, moves in ended:
        if column in still_there:
            stop = where_line_fails(after_slip, moves, meant_for=view)
            return CutsChain(column, moves, is_played=False, stop=stop)
    return None


class _Comparison:
    """Compares the table after the slip's line with the table after the better plan."""

    def __init__(self, planner: Planner, played: Plan, better: Plan) -> None:
        self._sample = planner.sample
        self._view = planner.sample.view
        self._chains = planner.chains
        self._played = played
        self._better = better
        self._slip = played.moves[0]
        self._after_played = foreseen_after(self._view, played.moves)
        self._after_better = foreseen_after(self._view, better.moves)
        self._obstacles: list[Obstacle | None] = []

    def difference(self) -> Difference:
        if self._slip == DEAL:
            return ShowsNothing() if DEAL in self._better.moves else DealsEarly()
        if _cards_put_in_empty_columns(self._view, self._played.moves[:1]):
            # Such a move covers nothing, so the empty column is all that it can have cost.
            return self._about_the_column()
        found = self._burial() or self._lost_chain() or self._fewer_columns_that_matter()
        return found or ShowsNothing()

    def _about_the_column(self) -> Difference:
        others = _cards_put_in_empty_columns(self._view, self._better.moves)
        if not others:
            return SpendsColumn()
        found = self._fewer_columns() or self._lost_chain()
        if found:
            return found
        return ShowsNothing() if self._slip.card in others else MisgivesColumn(others[0])

    def _fewer_columns(self) -> LeavesFewerColumns | None:
        after_slip = self._after_played.columns.count(())
        after_better = self._after_better.columns.count(())
        return LeavesFewerColumns(after_slip, after_better) if after_slip < after_better else None

    def _fewer_columns_that_matter(self) -> LeavesFewerColumns | None:
        found = self._fewer_columns()
        return found if found and self._is_the_reason(Block.NO_COLUMN) else None

    def _burial(self) -> Buries | None:
        if _burials(self._view, self._better.moves):
            return None
        for burial in _burials(self._view, self._played.moves):
            was_buried = is_buried(self._view, burial.card)
            if not was_buried and self._is_the_reason(Block.OWN_TAIL, burial.card):
                return burial
        return None

    def _lost_chain(self) -> LosesChain | None:
        open_after_better = _open_columns(self._after_better)
        if any(chain.column not in open_after_better for chain in self._chains):
            return None
        open_after_slip = _open_columns(self._after_played)
        for column, _moves in self._chains:
            if column not in open_after_slip:
                return LosesChain(column, column in turned_columns(self._after_better))
        return None

    def _is_the_reason(self, block: Block, card: Card | None = None) -> bool:
        """Whether this harm is what stops the win, in the guesses that only the slip loses."""
        if not self._obstacles:
            lost = sorted(self._played.losses - self._better.losses)[:_GUESSES_FOR_A_CHECK]
            self._obstacles = [
                _obstacle_in(self._sample, guess, self._slip, self._better.moves) for guess in lost
            ]
        fitting = [o for o in self._obstacles if o and o.block is block and card in (None, o.card)]
        return bool(fitting) and len(fitting) >= _LEAST_SUPPORT * len(self._obstacles)


def _open_columns(after: Position) -> set[int]:
    """Give the columns in which a plan has turned a card up, or has left a chain."""
    return {*turned_columns(after), *(chain.column for chain in chains_of(after))}


def _cards_put_in_empty_columns(view: Position, moves: Moves) -> list[Card]:
    """Give the cards that use up an empty column. To move a whole column uses up none."""
    cards = []
    for move in moves:
        after = foreseen(view, move)
        is_into_a_hole = move.column is not None and not view.columns[move.column - 1]
        is_shift = any(column[:1] == (move.card,) for column in view.columns)
        if move.card and is_into_a_hole and not is_shift:
            cards.append(move.card)
        view = after
    return cards


def _burials(view: Position, moves: Moves) -> list[Buries]:
    """Give each burial that some move of a line makes, and that is still there at its end."""
    burials: list[Buries] = []
    for move in moves:
        burials += (Buries(card, move) for card in newly_buried(view, move))
        view = foreseen(view, move)
    return [each for each in burials if is_buried(view, each.card)]


def _obstacle_in(sample: Sample, guess: int, slip: Move, better: Moves) -> Obstacle | None:
    """Find what the slip puts in the way of the win that the better plan leads to in a guess."""
    position = sample.position(guess)
    after = position
    for move in better:
        after = after.play(move).position
    win = some_win(after, _MAX_NODES)
    return None if win is None else find_obstacle(position, slip, (*better, *win))
