"""The keys of `games`, in one table, and the value that a game has under each.

A key is what games are picked, sorted and grouped by, as `score` is in `--where 'score>50'`. An own
key is worked out from the game, so every game has it. A free key is any other line of a game's
header, such as `club: North`, and needs a row here only to have a heading or a kind.

A new own key is one more row of `_TABLE`:

    Key(
        "face-down",
        heading=lambda: _("face down"),
        kind=Kind.NUMBER,
        get=lambda entry: sum(entry.game.position.face_down),
        aliases=("закрыто",),
    ),

`--where`, `--sort`, `--group-by`, tab completion, the table, CSV, JSON and the index page of an
exported site all read that row.
Every name in this file is spelled as `as_name` spells it: in lower case, and with hyphens.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from notation import Record, Result, StockRule, Variant
from notation.free_keys import RESIGNED, is_resigned
from notation.language import _, shown
from notation.syntax.names import as_name
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.reviews import ACCURACY

# A row is a game as `games --json` prints it: each own key, and the free keys under "header".
Row = dict[str, Any]

STATUS = "status"
CAUSE = "review-cause"


class Kind(StrEnum):
    """How the values of a key compare. The filter of a site's index is handed these names."""

    TEXT = auto()
    """`=` compares text, so that round 1.1 is not round 1.10."""
    NUMBER = auto()
    """`=` compares numbers, so that 03 is 3."""
    SHARE = auto()
    """A number from 0 to 1, which is shown as a percentage and may be typed as one."""
    NAME = auto()
    """One of a few words, such as `when-stuck`."""
    DATE = auto()
    """A value that is no date is neither earlier nor later than any other."""


class Key(NamedTuple):
    name: str
    heading: Callable[[], str] | None = None
    """Gives the words above the key's column, in the reader's language."""
    kind: Kind = Kind.TEXT
    get: Callable[["Entry"], object] | None = None
    """Works out the value of an own key: text, a number or None. A free key has no `get`."""
    aliases: tuple[str, ...] = ()
    """The other names that may be typed for the key: its English and its Russian heading."""
    read: Callable[[str], str] | None = None
    """Turns a typed value into the written one, as the variant `wasp` into its usual name `easy`.

    It raises ScorpionError for a value that the key cannot have.
    """
    show: Callable[[str], str] | None = None
    """Turns a written value into the words that a person reads."""
    is_listed: bool = False
    """Whether a table of games shows this free key without being asked, as it does an own key."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.SHARE)


def _read_status(text: str) -> str:
    return RESIGNED if text == _("resigned") else Result.read(text)


def shown_status(text: str) -> str:
    return _("resigned") if text == RESIGNED else shown(Result(text))


def shown_outcome(text: str) -> str:
    """Put the free key `outcome` into words, if an arena or `resign` wrote it."""
    if text in (Result.WON, Result.LOST, RESIGNED):
        return shown_status(text)
    return _("forfeit") if text == "forfeit" else text


def cause_names() -> dict[str, str]:
    """Give each value of `review-cause`, with the words that a list of games has for it."""
    return {"deal": _("the deal"), "mistake": _("a mistake"), "bad-luck": _("bad luck")}


# The columns of the table, of CSV and of JSON come in this order.
_TABLE = (
    Key("file", heading=lambda: _("file"), get=lambda entry: entry.file, aliases=("файл",)),
    Key(
        "game",
        heading=lambda: _("game"),
        kind=Kind.NUMBER,
        get=lambda entry: entry.number,
        aliases=("партия",),
    ),
    Key(
        "seed",
        heading=lambda: _("deal"),
        kind=Kind.NUMBER,
        # A deal number is given as text, since it may be too long for a reader of JSON.
        get=lambda entry: None if entry.game.seed is None else str(entry.game.seed),
        aliases=("deal", "расклад"),
    ),
    Key(
        "variant",
        heading=lambda: _("variant"),
        kind=Kind.NAME,
        get=lambda entry: entry.game.position.variant,
        aliases=("вариант",),
        read=Variant.read,
        show=lambda text: shown(Variant.read(text)),
    ),
    Key(
        "stock-rule",
        heading=lambda: _("stock"),
        kind=Kind.NAME,
        get=lambda entry: entry.game.position.stock_rule,
        aliases=("stock", "запас"),
        read=StockRule.read,
        show=lambda text: shown(StockRule.read(text)),
    ),
    Key(
        STATUS,
        heading=lambda: _("result"),
        kind=Kind.NAME,
        get=lambda entry: entry.game.status,
        aliases=("result", "результат"),
        read=_read_status,
        show=shown_status,
    ),
    Key(
        "moves-made",
        heading=lambda: _("moves"),
        kind=Kind.NUMBER,
        get=lambda entry: entry.game.moves_made,
        aliases=("moves", "ходы"),
    ),
    Key(
        "score",
        heading=lambda: _("score"),
        kind=Kind.NUMBER,
        get=lambda entry: entry.game.position.score,
        aliases=("очки",),
    ),
    Key("date", heading=lambda: _("date"), kind=Kind.DATE, aliases=("дата",), is_listed=True),
    Key("player", heading=lambda: _("player"), aliases=("игрок",), is_listed=True),
    Key("outcome", heading=lambda: _("outcome"), show=shown_outcome),
    Key(ACCURACY, heading=lambda: _("accuracy"), kind=Kind.SHARE, aliases=("accuracy", "точность")),
    Key("review-slips", heading=lambda: _("slips"), aliases=("slips", "промахи")),
    Key(
        CAUSE,
        heading=lambda: _("lost by"),
        kind=Kind.NAME,
        aliases=("lost-by", "cause", "причина"),
        show=lambda text: cause_names().get(text, text),
    ),
    Key(
        "review-losing-move",
        heading=lambda: _("losing move"),
        aliases=("losing-move", "решающий-ход"),
    ),
    Key("seconds", heading=lambda: _("seconds")),
    Key("hints", heading=lambda: _("hints")),
    Key("undos", heading=lambda: _("undos")),
    Key("notes", heading=lambda: _("notes")),
)

KEYS = {key.name: key for key in _TABLE}
# This maps each alias to the name of its key.
ALIASES = {alias: key.name for key in _TABLE for alias in key.aliases}
_GETTERS = {key.name: key.get for key in _TABLE if key.get}
# This maps the name of each own key to its spelling in a `Row`, where `moves-made` is `moves_made`.
OWN_KEYS = {name: name.replace("-", "_") for name in _GETTERS}


def key_named(name: str) -> Key:
    """Give the key with this very name. One that has no row in the table is plain text."""
    return KEYS.get(name) or Key(name)


def key_meant_by(name: str) -> Key:
    """Give the key with this name or alias."""
    return key_named(ALIASES.get(name, name))


def offered_names() -> list[str]:
    """Give the names that Tab completes, which are the English ones."""
    names = []
    for key in _TABLE:
        names.append(OWN_KEYS.get(key.name, key.name))
        names += [alias for alias in key.aliases if alias.isascii()]
    return names


class Entry(NamedTuple):
    """A game of a collection, with the place where it was found."""

    file: str
    number: int
    """Which game of the file it is, where 1 is the first."""
    game: Game

    @classmethod
    def of(cls, record: Record, at: int | None = None) -> Self:
        return cls(record.origin.file or "", record.origin.game, Game.from_record(record, at))

    def text(self, name: str) -> str:
        """Give the game's value under a name, or "" if it has none.

        An own key wins over a free key of the same name, and a free key wins over an alias.
        """
        if name in _GETTERS:
            value = _GETTERS[name](self)
            return "" if value is None else str(value)
        for spelling, text in self.game.header.items():
            if as_name(spelling) == name:
                return text
        if name not in ALIASES:
            return ""
        # The status of a resigned game is "playing", but its result is "resigned".
        if ALIASES[name] == STATUS and is_resigned(self.game.status, self.game.header):
            return RESIGNED
        return self.text(ALIASES[name])

    def row(self) -> Row:
        row: Row = {OWN_KEYS[name]: get(self) for name, get in _GETTERS.items()}
        row["header"] = self.game.header
        return row
