"""The variants, each a name for a set of rules. The shape of each deal is defined here.

A variant's name includes its house rules, which follow commas and each change one rule:

    >>> print(Variant.read("Wasp, Runs = Stay"))
    easy,runs=stay
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Self
from weakref import WeakValueDictionary

from notation.cards import KING, PACK
from notation.exceptions import ScorpionError, bad_file
from notation.language import _, quoted
from notation.rules import Rules, StockRule, house_rules, split_house_rules, with_house_rules
from notation.syntax.names import Named, as_name

_OTHER_NAMES = {
    "wasp": "easy",
    "scorpion": "classic",
    "scorpion-solitaire": "classic",
    "скорпион": "classic",
    "оса": "easy",
}
# These relatives of Scorpion have other rules or more packs. They get an error of their own, since
# the usual one for a typo would suggest a variant with a similar name, which is another game.
_NOT_PLAYED = re.compile(
    r"(double|triple)-?(scorpion|wasp)|scorpion-?(tail|head|towers)|farmer.?s-?wife|how-?they-?run"
)
_THREE_BLIND_MICE = Rules((0, 0, 0, 0, 0, 0, 0, 3, 3, 3), rows=5, stock_rule=StockRule.RESERVE)


class Variant(Named):
    """A named set of `rules`. `Variant.read` takes any spelling, or raises `ScorpionError`.

    One with house rules, such as `classic,runs=stay`, is a `Variant` but not in `list(Variant)`,
    just as a combination of an `enum.Flag` is not in its list.
    """

    CLASSIC = "classic", Rules((3, 3, 3, 3, 0, 0, 0), rows=7)
    HARD = "hard", Rules((4, 4, 4, 4, 0, 0, 0), rows=7)
    EASY = "easy", Rules((3, 3, 3, 3, 0, 0, 0), rows=7, kings_only=False)
    SCORPION_II = "scorpion-ii", Rules((3, 3, 3, 0, 0, 0, 0), rows=7)
    WASP_II = "wasp-ii", Rules((3, 3, 3, 0, 0, 0, 0), rows=7, kings_only=False)
    THREE_BLIND_MICE = "three-blind-mice", _THREE_BLIND_MICE

    def __new__(cls, name: str, *rules: Rules) -> Self:
        """Make a listed variant, whose value is its name alone. `__init__` takes its rules."""
        variant = str.__new__(cls, name)
        variant._value_ = name
        return variant

    def __init__(self, name: str, rules: Rules) -> None:
        # The stock rule in `rules` is the variant's default, which a game may override.
        self.rules = rules
        # The engine asks for these two at every move, so they are worked out once.
        self.kings_only = rules.kings_only
        kings = [card for card in PACK if card.rank == KING]
        self.empty_column_takes = frozenset(kings if rules.kings_only else PACK)

    @classmethod
    def _from_text(cls, text: str) -> "Variant":
        typed_name, typed_rules = split_house_rules(text)
        name = as_name(typed_name)
        if "=" in name:
            message = _("a house rule follows the name of a variant")
            raise bad_file(message, _("write it as in classic,runs=stay"))
        if _NOT_PLAYED.fullmatch(name):
            message = _(
                "{text} is a game of the family that is not played here", text=quoted(typed_name)
            )
            raise bad_file(message)
        base = _unlisted.get(name) or super()._from_text(_OTHER_NAMES.get(name, typed_name))
        changed = with_house_rules(base.rules, typed_rules)
        changes = [rule for rule in house_rules(changed) if rule not in house_rules(base.rules)]
        if not changes:
            return base
        return unlisted(",".join([base, *changes]), changed)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        """Let `Variant("classic,runs=stay")` find a variant with house rules by its exact name."""
        if not isinstance(value, str):
            return None
        try:
            variant = cls.read(value)
        except ScorpionError:
            return None
        return variant if variant == value else None

    def __reduce_ex__(self, protocol: object) -> tuple[type["Variant"], tuple[str]]:
        # Some versions of Python pickle a member as an attribute of its class, which a variant
        # with house rules is not.
        return Variant, (str(self),)

    @staticmethod
    def _other_names() -> Iterable[str]:
        return _OTHER_NAMES

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a variant", text=text)


# Variants are compared with `is`, so each name has one object. The references are weak, since a
# file may name millions of different house rules.
_unlisted: WeakValueDictionary[str, Variant] = WeakValueDictionary()


def unlisted(name: str, rules: Rules) -> Variant:
    """A variant outside `list(Variant)`. `Variant.read` finds it by name while it is in use.

    `Enum` has no call that makes such a value, so it is built by hand, as in `enum.Flag`.
    """
    variant = str.__new__(Variant, name)
    variant._name_ = name
    variant._value_ = name
    Variant.__init__(variant, name, rules)
    return _unlisted.setdefault(name, variant)


def read_rules(variant: str, stock_rule: str | None) -> tuple[Variant, StockRule]:
    """Read the names of a variant and a stock rule. With no stock rule, the variant's own holds."""
    found = Variant.read(variant)
    if stock_rule is None:
        return found, found.rules.stock_rule
    return found, StockRule.read(stock_rule)


@lru_cache(maxsize=64)
def rules_of(variant: Variant, stock_rule: StockRule) -> Rules:
    return replace(variant.rules, stock_rule=stock_rule)


def dealt_as(face_down: tuple[int, ...], kings_only: bool = True) -> Variant | None:
    """The first variant with these face-down counts, preferring one with this `kings_only`."""
    alike = [variant for variant in Variant if variant.rules.face_down == face_down]
    for variant in alike:
        if variant.kings_only == kings_only:
            return variant
    return alike[0] if alike else None


def advice_on_width(columns: int) -> str | None:
    """Name the variant whose table has this many columns, if there is one."""
    for variant in Variant:
        if variant.rules.columns == columns:
            return _("a table of this width is variant: {variant}", variant=variant)
    return None
