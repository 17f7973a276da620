"""The rules of a game as one value, and the house rules that change it.

A house rule changes one thing about a variant, and is written after the variant's name. So
`classic,empty=any,runs=stay` is the classic game, but an empty column takes any card and a finished
run stays on the table.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from notation.cards import PACK
from notation.exceptions import bad_file
from notation.language import _, ngettext, one_of, quoted
from notation.syntax.characters import normalise
from notation.syntax.names import Named, as_name

# A comma stands before each house rule, but a space will do before a known name and its `=`.
_BEFORE_HOUSE_RULE = r",| (?= *(?:face[-_ ]?down|empty|runs) *=)"


class StockRule(Named):
    """How the stock is played: dealt `when-stuck`, dealt `anytime`, or face up as a `reserve`.

    `StockRule.read` takes any spelling of a name, and raises `ScorpionError` for other text.
    """

    WHEN_STUCK = "when-stuck"
    ANYTIME = "anytime"
    RESERVE = "reserve"

    waits: bool
    """Whether the stock may be dealt only when nothing else can be done."""
    is_reserve: bool
    """Whether the stock is never dealt, but lies face up and is played card by card."""

    def __init__(self, name: str) -> None:
        self.waits = name == "when-stuck"
        self.is_reserve = name == "reserve"

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a stock rule", text=text)


@dataclass(frozen=True)
class Rules:
    """The shape of the deal and what is allowed, as `Variant.rules` and `Record.rules` give it."""

    face_down: tuple[int, ...]
    """For each column, how many of its cards are dealt face down."""
    rows: int
    """How many cards each column is dealt."""
    kings_only: bool = True
    """Whether an empty column takes nothing but a king."""
    runs_stay: bool = False
    """Whether a finished run stays on the table."""
    stock_rule: StockRule = StockRule.WHEN_STUCK

    @cached_property
    def columns(self) -> int:
        return len(self.face_down)

    @cached_property
    def stock_size(self) -> int:
        return len(PACK) - self.columns * self.rows


def house_rules(rules: Rules) -> list[str]:
    """Every house rule with its value under these rules, in the written form and order."""
    return [
        f"face-down={''.join(map(str, rules.face_down))}",
        f"empty={'king' if rules.kings_only else 'any'}",
        f"runs={'stay' if rules.runs_stay else 'leave'}",
    ]


def split_house_rules(text: str) -> tuple[str, list[str]]:
    """Split a text such as `easy, runs=stay` into the variant's name and each house rule."""
    if "," not in text and "=" not in text:
        return text, []
    name, *parts = re.split(_BEFORE_HOUSE_RULE, normalise(text))
    return name, [part for part in parts if part.strip()]


def with_house_rules(rules: Rules, typed_rules: list[str]) -> Rules:
    """The rules as these house rules change them. A bad one raises `ScorpionError`."""
    given = set()
    for typed in typed_rules:
        typed_name, _equals, typed_value = typed.partition("=")
        name = as_name(typed_name)
        value = as_name(typed_value)
        if name == "facedown":
            name = "face-down"
        if name in given:
            raise bad_file(_("the house rule {rule} is given twice", rule=name))
        given.add(name)
        if name == "face-down":
            rules = replace(rules, face_down=_read_face_down(value, rules))
        elif name == "empty":
            _check_choice(name, value, ("king", "any"))
            rules = replace(rules, kings_only=value == "king")
        elif name == "runs":
            _check_choice(name, value, ("leave", "stay"))
            rules = replace(rules, runs_stay=value == "stay")
        else:
            message = _("{text} is not a house rule", text=quoted(typed.strip()))
            advice = _("the house rules are face-down=DIGITS, empty=king|any and runs=leave|stay")
            raise bad_file(message, advice)
    return rules


def _check_choice(rule: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        message = _("{text} is not a value of {rule}", text=quoted(value), rule=rule)
        raise bad_file(message, _("choose {names}", names=one_of(choices)))


def _read_face_down(digits: str, rules: Rules) -> tuple[int, ...]:
    """Read a digit for each column. The last card of a column is always dealt face up."""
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
