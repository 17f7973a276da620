"""What a query could not compare: a key that games lack, and a date that cannot be read.

Such a game is left out or put last. The gaps are noted while the games go by, and are told
afterwards, so that a mistyped key does not pass for an empty result.

An own key, such as `score`, is worked out from the game. A free key is a line of a game's header.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from notation.language import _, ngettext, quoted
from notation.syntax.names import as_name, nearest
from scorpion_cli.collection.keys import ALIASES, KEYS, OWN_KEYS, Entry, key_meant_by
from scorpion_cli.collection.values import dates_in
from scorpion_cli.engine.counts import USUAL_COUNTS
from scorpion_cli.engine.reviews import FINDING_KEYS

_MOST_UNCLEAR_DATES_NAMED = 10
# Free keys are collected to suggest one for a mistyped name. To bound the memory, beyond this many
# only those that the query uses or `KEYS` lists are added.
_MOST_KEYS_SUGGESTED = 1000


class Gaps:
    def __init__(self, query_keys: Iterable[str], needed: Iterable[str]) -> None:
        """The query uses the `query_keys`, and leaves out a game that lacks a key in `needed`."""
        self.free_keys: set[str] = set()
        """The free keys of the games that were seen so far."""
        self._query_keys = list(dict.fromkeys(query_keys))
        self._needed = [name for name in dict.fromkeys(needed) if name not in USUAL_COUNTS]
        self._has_seen_a_game = False
        self._games_lacking = Counter[str]()
        self._unclear_dates: list[str] = []

    def note_game(self, entry: Entry) -> None:
        self._has_seen_a_game = True
        names = set(map(as_name, entry.game.header))
        if len(self.free_keys) > _MOST_KEYS_SUGGESTED:
            names = {name for name in names if name in self._query_keys or name in KEYS}
        self.free_keys |= names
        for name in self._needed:
            if not entry.text(name).strip():
                self._games_lacking[name] += 1

    def note_unclear_date(self, text: str) -> None:
        """Note a value that had to be a date, but is not one or can be read as two dates."""
        has_room = len(self._unclear_dates) < _MOST_UNCLEAR_DATES_NAMED
        if has_room and text not in self._unclear_dates:
            self._unclear_dates.append(text)

    def notices(self) -> Iterator[str]:
        for name, count in self._games_lacking.items():
            yield ngettext(
                "{count} game has no {key}, and is left out",
                "{count} games have no {key}, and are left out",
                count,
                key=quoted(name),
            )

    def warnings(self) -> Iterator[str]:
        yield from map(_unclear_date_warning, self._unclear_dates)
        if self._has_seen_a_game:
            known = self._known_names()
            for name in self._query_keys:
                if name not in known:
                    yield _unknown_key_warning(name, known)

    def _known_names(self) -> list[str]:
        names = [*OWN_KEYS, *sorted(self.free_keys)]
        aliases = [alias for alias, name in ALIASES.items() if name in names]
        return [*names, *USUAL_COUNTS, *aliases]


def _unclear_date_warning(text: str) -> str:
    if dates_in(text):
        return _("{text} could be two dates, so it is neither earlier nor later", text=quoted(text))
    return _("{text} is not a date, so it is neither earlier nor later", text=quoted(text))


def _unknown_key_warning(name: str, known: list[str]) -> str:
    if key_meant_by(name).name in FINDING_KEYS:
        return _("no game has the key {key}, which scorpion review adds", key=quoted(name))
    guess = nearest(name, known, cutoff=0)
    return _("no game has the key {key}; the nearest is {guess}", key=quoted(name), guess=guess)
