"""The rules as one value, and house rules as they follow a variant's name.

Every number of the game is read from here.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from notation.cards import PACK
from notation.errors import bad_file, quoted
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
