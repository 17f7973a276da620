"""Picking a deal for someone who named none: one that can be won, of some level, or fair."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import count
from random import Random, SystemRandom
from typing import NamedTuple

from notation import Move, Record, Result, ScorpionError, StockRule, Variant
from notation.cards import SUITS
from notation.deals import Seed
from notation.language import _, ngettext
from notation.moves import DEAL
from notation.syntax.spelling import Named
from scorpion_cli.engine.game import Game, numbered_deal
from scorpion_cli.engine.hidden import require_known_cards
from scorpion_cli.engine.position import Position, can_go_back, check_position, pressing_moves
from scorpion_cli.solver import MAX_NODES

Watch = Callable[[Iterable[Seed]], Iterable[Seed]]  # sees the numbers tried, to show progress

_SEEDS = range(1, 1_000_000)  # short enough to remember and pass on
_DEALS_OF_A_DAY = 1000
_MAX_NODES_FOR_A_PLAYER = 2000  # trying another deal is quicker than deciding a hard one
_MAX_NODES_IF_CHOOSY = 20_000
_MOST_DEALS = 30_000  # in a row that cannot be won, before the search is given up
_MOST_UNDECIDED_DEALS = 500
# The budget for one fair deal or one with a level, in positions: five to ten seconds.
# Other work is counted as so many positions as take about as long.
_MAX_WORK = 1_000_000
_WORK_OF_A_DEAL = 15
_WORK_OF_A_CARELESS_MOVE = {True: 2, False: 6}  # by whether an empty column takes only kings
_GAMES, _MOST_MOVES = 200, 300  # of the careless player, by whom a deal's ease is measured


class Level(Named):
    GENTLE = "gentle"
    MEDIUM = "medium"
    TOUGH = "tough"

    @classmethod
    def of(cls, ease: float) -> "Level":
        return cls.GENTLE if ease >= 0.5 else cls.MEDIUM if ease >= 0.1 else cls.TOUGH


class DealFilter(NamedTuple):
    """Which deals will do. Any but the first field implies a winnable one."""

    winnable: bool = True
    level: Level | None = None
    fair: bool = False  # following the hints wins it, and none of them is a risk
    daily: bool = False

    @property
    def is_choosy(self) -> bool:
        return bool(self.level or self.fair or self.daily)


def first_of_today() -> int:
    return int(f"{date.today():%Y%m%d}") * _DEALS_OF_A_DAY


def is_todays_deal(game: Game) -> bool:
    """Whether `--daily`, with no level, picks this game's deal."""
    first = first_of_today()
    if game.seed not in range(first, first + _DEALS_OF_A_DAY):
        return False
    start = game.start
    return pick_deal(start.variant, start.stock_rule, DealFilter(daily=True)).seed == game.seed


def random_seed() -> int:
    return SystemRandom().choice(_SEEDS)


def pick_deal(
    variant: Variant, stock_rule: StockRule, wanted: DealFilter, watch: Watch = iter
) -> Record:
    if wanted.daily:  # with the whole budget, so that `deal` finds the same
        return next(wanted_deals(watch(count(first_of_today())), variant, stock_rule, wanted))
    seeds = watch(iter(random_seed, None))
    return next(wanted_deals(seeds, variant, stock_rule, wanted, _MAX_NODES_FOR_A_PLAYER))


@dataclass
class _Work:
    """What the search for one deal has cost."""

    deals: int = 0
    undecided: int = 0
    spent: int = 0

    def spend(self, work: int) -> None:
        self.spent += work

    def check(self) -> None:
        """Called between deals, so that one that is nearly proved fair is not dropped."""
        is_long = self.deals >= _MOST_DEALS or self.undecided >= _MOST_UNDECIDED_DEALS
        if is_long or self.spent > _MAX_WORK:
            message = ngettext(
                "no such deal was found in {count} try: under these rules they are too rare",
                "no such deal was found in {count} tries: under these rules they are too rare",
                self.deals,
            )
            advice = _("ask for less: choose kinder rules or another level, or take any deal")
            raise ScorpionError("none-found", message, advice)


def wanted_deals(
    seeds: Iterable[Seed],
    variant: Variant,
    stock_rule: StockRule,
    wanted: DealFilter,
    max_nodes: int = MAX_NODES,
    on_undecided: Callable[[Seed], None] | None = None,
) -> Iterator[Record]:
    if not (wanted.winnable or wanted.is_choosy):
        yield from (numbered_deal(seed, variant, stock_rule) for seed in seeds)
        return
    from scorpion_cli.solver.solution import Verdict, decide_deal

    work, is_tested = _Work(), bool(wanted.level or wanted.fair)
    max_nodes = min(max_nodes, _MAX_NODES_IF_CHOOSY) if is_tested else max_nodes
    for seed in seeds:
        verdict, nodes = decide_deal(seed, variant, stock_rule, max_nodes)
        work.deals += 1
        work.undecided += verdict is Verdict.UNKNOWN
        record = numbered_deal(seed, variant, stock_rule) if verdict is Verdict.WINNABLE else None
        if record and _passes(Game(record).position, wanted, work.spend):
            work = _Work()
            yield record
        elif verdict is Verdict.UNKNOWN and on_undecided and not is_tested:
            on_undecided(seed)
        work.spend(_WORK_OF_A_DEAL + nodes if is_tested else 0)
        work.check()


def _passes(position: Position, wanted: DealFilter, spend: Callable[[int], None]) -> bool:
    def spend_moves(moves: int) -> None:
        spend(moves * _WORK_OF_A_CARELESS_MOVE[position.variant.kings_only])

    # The search is loaded only now, since every command reads this module for its options.
    from scorpion_cli.advice.fairness import is_fair

    is_of_level = not wanted.level or has_level(position, wanted.level, spend_moves)
    return is_of_level and (not wanted.fair or is_fair(position, spend))


def ease(position: Position) -> float:
    """The share of games from here that a careless player wins, on a sample that never changes.

    That player picks at random among the builds. Raises `ScorpionError` if a card is `??`.
    """
    check_position(position)
    require_known_cards(position)
    return sum(is_won for is_won, _moves in careless_games(position)) / _GAMES


def has_level(position: Position, level: Level, spend: Callable[[int], None]) -> bool:
    """As `Level.of(ease(position)) is level`, but it stops once that is known.

    `spend` is told how many moves each game took.
    """
    wins = 0
    for played, (is_won, moves) in enumerate(careless_games(position), 1):
        spend(moves)
        wins += is_won
        fewest, most = Level.of(wins / _GAMES), Level.of((wins + _GAMES - played) / _GAMES)
        if fewest is most or level not in (fewest, most, Level.MEDIUM):
            break
    return fewest is most is level


def careless_games(position: Position) -> Iterator[tuple[bool, int]]:
    """Whether each is won, and after how many moves it ends."""
    random = Random(position.line)
    moves_of = cache(careless_moves)  # the games share many positions
    for _game in range(_GAMES):
        now, made = position, 0
        while made < _MOST_MOVES and (moves := moves_of(now)):
            now, made = now.play(random.choice(moves)).position, made + 1
        yield now.status is Result.WON, made


def careless_moves(position: Position) -> list[Move]:
    """The builds and the lifts; failing those the deal; failing that a card to park for good."""
    if len(position.completed) < len(SUITS) and (pressing := list(pressing_moves(position))):
        return pressing
    legal = position.legal_moves
    return [DEAL] if DEAL in legal else [move for move in legal if not can_go_back(position, move)]
