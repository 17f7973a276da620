"""The rules as one value, the variants that name them, and house rules.

Every number of the game is read from here.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self
from weakref import WeakValueDictionary

from notation.cards import KING, PACK
from notation.errors import ScorpionError, bad_file, quoted
from notation.language import _, ngettext, one_of
from notation.syntax.spelling import Named, as_name, normalise

_GAP = re.compile(r",| (?= *(?:face[-_ ]?down|empty|runs) *=)")
_CHOICES = {"empty": ("king", "any"), "runs": ("leave", "stay")}


class StockRule(Named):
    """How the stock is played: dealt `when-stuck`, dealt `anytime`, or face up as a `reserve`.

    `StockRule.read` takes any spelling of a name, and raises `ScorpionError` for other text.
    """

    def __init__(self, name: str) -> None:
        self.waits = name == "when-stuck"  # dealt only when nothing else can be done
        self.is_reserve = name == "reserve"  # not dealt, but face up and played card by card

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a stock rule", text=text)

    WHEN_STUCK = "when-stuck"
    ANYTIME = "anytime"
    RESERVE = "reserve"


@dataclass(frozen=True)
class Rules:
    """The shape of the deal and what is allowed, as `Variant.rules` and `Record.rules` give it."""

    face_down: tuple[int, ...]  # for each column, how many of its cards are dealt face down
    rows: int  # how many cards each column is dealt
    kings_only: bool = True  # whether an empty column takes nothing but a king
    runs_stay: bool = False  # whether a finished run stays on the table
    stock_rule: StockRule = StockRule.WHEN_STUCK

    @cached_property
    def columns(self) -> int:
        return len(self.face_down)

    @cached_property
    def stock_size(self) -> int:
        return len(PACK) - self.columns * self.rows


def split_house_rules(text: str) -> tuple[str, list[str]]:
    """The variant's name, and each house rule."""
    name, *parts = _GAP.split(normalise(text)) if "," in text or "=" in text else [text]
    return name, [part for part in parts if part.strip()]


def with_house_rules(rules: Rules, parts: list[str]) -> Rules:
    given = set()
    for part in parts:
        key, value = (as_name(word) for word in part.partition("=")[::2])
        key = "face-down" if key == "facedown" else key
        if key in given:
            raise bad_file(_("the house rule {rule} is given twice", rule=key))
        given.add(key)
        if key == "face-down":
            rules = replace(rules, face_down=_face_down(value, rules))
        elif key not in _CHOICES:
            message = _("{text} is not a house rule", text=quoted(part.strip()))
            advice = _("the house rules are face-down=DIGITS, empty=king|any and runs=leave|stay")
            raise bad_file(message, advice)
        elif value not in _CHOICES[key]:
            message = _("{text} is not a value of {rule}", text=quoted(value), rule=key)
            raise bad_file(message, _("choose {names}", names=one_of(_CHOICES[key])))
        elif key == "empty":
            rules = replace(rules, kings_only=value == "king")
        else:
            rules = replace(rules, runs_stay=value == "stay")
    return rules


def house_rules(rules: Rules) -> list[str]:
    """Every house rule with its value under these rules, in the written form and order."""
    return [
        f"face-down={''.join(map(str, rules.face_down))}",
        f"empty={'king' if rules.kings_only else 'any'}",
        f"runs={'stay' if rules.runs_stay else 'leave'}",
    ]


def _face_down(digits: str, rules: Rules) -> tuple[int, ...]:
    most = min(rules.rows - 1, 9)
    if not re.fullmatch(f"[0-{most}]{{{rules.columns}}}", digits):
        message = _("{text} is not a value of {rule}", text=quoted(digits), rule="face-down")
        advice = ngettext(
            "write {count} digit from 0 to {most}, one for each column, as in {example}",
            "write {count} digits from 0 to {most}, one for each column, as in {example}",
            rules.columns,
            most=most,
            example=house_rules(rules)[0],
        )
        raise bad_file(message, advice)
    return tuple(map(int, digits))


_OTHER_NAMES = {
    "wasp": "easy",
    "scorpion": "classic",
    "scorpion-solitaire": "classic",
    "скорпион": "classic",
    "оса": "easy",
}
# Games of the family with other rules or more packs. A near name would be another game.
_NOT_PLAYED = re.compile(
    r"(double|triple)-?(scorpion|wasp)|scorpion-?(tail|head|towers)|farmer.?s-?wife|how-?they-?run"
)
_THREE_BLIND_MICE = Rules((0,) * 7 + (3,) * 3, rows=5, stock_rule=StockRule.RESERVE)


class Variant(Named):
    """A named set of `rules`. `Variant.read` takes any spelling, or raises `ScorpionError`.

    One with house rules, such as `classic,runs=stay`, is a `Variant` but not in `list(Variant)`.
    """

    def __new__(cls, name: str, *rules: Rules) -> Self:
        variant = str.__new__(cls, name)
        variant._value_ = name
        return variant

    def __init__(self, name: str, rules: Rules) -> None:
        self.rules = rules  # with the stock rule that holds if none is given
        self.face_down, self.kings_only = rules.face_down, rules.kings_only
        takes = (card for card in PACK if card.rank == KING or not rules.kings_only)
        self.empty_column_takes = frozenset(takes)

    CLASSIC = "classic", Rules((3, 3, 3, 3, 0, 0, 0), rows=7)
    HARD = "hard", Rules((4, 4, 4, 4, 0, 0, 0), rows=7)
    EASY = "easy", Rules((3, 3, 3, 3, 0, 0, 0), rows=7, kings_only=False)
    SCORPION_II = "scorpion-ii", Rules((3, 3, 3, 0, 0, 0, 0), rows=7)
    WASP_II = "wasp-ii", Rules((3, 3, 3, 0, 0, 0, 0), rows=7, kings_only=False)
    THREE_BLIND_MICE = "three-blind-mice", _THREE_BLIND_MICE

    @classmethod
    def _from_text(cls, text: str) -> Any:
        typed, parts = split_house_rules(text)
        name = as_name(typed)
        if "=" in name:
            message = _("a house rule follows the name of a variant")
            raise bad_file(message, _("write it as in classic,runs=stay"))
        if _NOT_PLAYED.fullmatch(name):
            message = _(
                "{text} is a game of the family that is not played here", text=quoted(typed)
            )
            raise bad_file(message)
        base = _unlisted.get(name) or super()._from_text(_OTHER_NAMES.get(name, typed))
        changed = with_house_rules(base.rules, parts)
        own = [rule for rule in house_rules(changed) if rule not in house_rules(base.rules)]
        return unlisted(",".join([base, *own]), changed) if own else base

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        with suppress(ScorpionError):
            if isinstance(value, str) and (variant := cls.read(value)) == value:
                return variant
        return None

    @staticmethod
    def _other_names() -> Iterable[str]:
        return _OTHER_NAMES

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a variant", text=text)

    def __reduce_ex__(self, protocol: object) -> tuple[type["Variant"], tuple[str]]:
        return Variant, (str(self),)


# The variants with house rules, by name, so that equal ones are the same object.
_unlisted: WeakValueDictionary[str, Variant] = WeakValueDictionary()


def unlisted(name: str, rules: Rules) -> Variant:
    """A variant outside the enum, which `Variant.read` finds by name while it is referenced."""
    variant = str.__new__(Variant, name)
    variant._name_ = variant._value_ = name
    Variant.__init__(variant, name, rules)
    return _unlisted.setdefault(name, variant)


def read_rules(variant: str, stock_rule: str | None) -> tuple[Variant, StockRule]:
    """Both names, read. A missing stock rule is the variant's default."""
    read = Variant.read(variant)
    return read, read.rules.stock_rule if stock_rule is None else StockRule.read(stock_rule)


@lru_cache(maxsize=64)
def rules_of(variant: Variant, stock_rule: StockRule) -> Rules:
    return replace(variant.rules, stock_rule=stock_rule)


def dealt_as(face_down: tuple[int, ...], kings_only: bool = True) -> Variant | None:
    """The first variant with these face-down counts, preferring one with this `kings_only`."""
    alike = [variant for variant in Variant if variant.face_down == face_down]
    return min(alike, key=lambda variant: variant.kings_only != kings_only, default=None)


def variant_of_width(columns: int) -> str | None:
    """Advice for a table that has the width of another variant."""
    other = next((variant for variant in Variant if variant.rules.columns == columns), None)
    return other and _("a table of this width is variant: {variant}", variant=other)


class Result(Named):
    """How a game stands. `Result.read` takes any spelling, or raises `ScorpionError`."""

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a result", text=text)

    WON = "won"
    LOST = "lost"
    PLAYING = "playing"
