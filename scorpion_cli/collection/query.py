"""Picking the wanted games out of a collection, in the wanted order."""

from collections import deque
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import islice

from scorpion_cli.collection.conditions import Condition
from scorpion_cli.collection.gaps import Gaps
from scorpion_cli.collection.keys import Entry, Kind, key_meant_by
from scorpion_cli.collection.ordering import Rank, SortKey, rank
from scorpion_cli.collection.values import as_date, as_number, dates_in, folded
from scorpion_cli.engine.position import start_of


class Query:
    """What `--where`, `--sort`, `--reverse`, `--unique` and `--limit` ask for."""

    def __init__(
        self,
        where: Iterable[str],
        order: list[SortKey],
        reverse: bool,
        unique: bool,
        limit: int | None,
        group_by: str | None = None,
    ) -> None:
        """`reverse` counts only where there is no `order`, which has its own directions."""
        self._conditions = [Condition.read(text) for text in where]
        self._order = order
        self._reverse = reverse
        self._unique = unique
        self._limit = limit
        self._query_keys = [condition.name for condition in self._conditions]
        self._query_keys += [key.name for key in order]
        if group_by is not None:
            self._query_keys.append(group_by)
        needed = [condition.name for condition in self._conditions if condition.is_order]
        self.gaps = Gaps(self._query_keys, needed)

    def pick(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Give the wanted games in the wanted order.

        They are held in memory only to be sorted or reversed, and then no more than `limit`.
        """
        picked: Iterator[Entry] = filter(self._is_wanted, entries)
        if self._unique:
            picked = _without_repeats(picked)
        if self._order and self._limit is None:
            return iter(sorted(picked, key=self._ranks))
        if self._order and self._limit is not None:
            return iter(nsmallest(self._limit, picked, key=self._ranks))
        if self._reverse:
            return reversed(deque(picked, maxlen=self._limit))
        return islice(picked, self._limit)

    def columns(self) -> Iterator[str]:
        """Yield the keys that the games are picked or sorted by.

        An alias, such as `moves`, gives the key that it stands for, unless a game's header has a
        key of that very name. So read some games before taking these.
        """
        for name in self._query_keys:
            yield name if name in self.gaps.free_keys else key_meant_by(name).name

    def _is_wanted(self, entry: Entry) -> bool:
        self.gaps.note_game(entry)
        return all(self._meets(entry, condition) for condition in self._conditions)

    def _meets(self, entry: Entry, condition: Condition) -> bool:
        text = entry.text(condition.name)
        holds = condition.holds(text)
        could_be_two_dates = len(dates_in(text)) > 1
        if holds is None or (could_be_two_dates and as_date(condition.wanted)):
            self.gaps.note_unclear_date(condition.wanted if as_date(text) else text)
        return bool(holds)

    def _ranks(self, entry: Entry) -> list[Rank]:
        ranks = []
        for name, is_falling in self._order:
            text = entry.text(name).strip()
            if _is_unclear_date(name, text):
                self.gaps.note_unclear_date(text)
                text = ""
            ranks.append(rank(text, is_falling))
        return ranks


def _is_unclear_date(name: str, text: str) -> bool:
    """Whether a value could be two dates, or is words that stand where a date should."""
    if not text or as_date(text):
        return False
    if dates_in(text):
        return True
    return key_meant_by(name).kind is Kind.DATE and as_number(text) is None


def _without_repeats(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Drop a game that has the player, the rules, the start and the main line of an earlier one."""
    # Only a hash of each game is kept, so that a large collection fits in memory.
    seen = set()
    for entry in entries:
        player = folded(entry.text("player"))
        digest = hash((player, start_of(entry.game.start), entry.game.moves))
        if digest not in seen:
            seen.add(digest)
            yield entry
