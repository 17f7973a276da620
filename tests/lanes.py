"""Reads a column off a drawn board as a person would: down each lane, from left to right."""

import re
from itertools import pairwise

from tests.games import run

_TO_ASCII = str.maketrans("♣♦♥♠…┌│┘", "cdhs~/|/")
_RANK = "(?:10|[2-9AJQK])"


def read_downwards(lines):
    """Give the face-up cards in these lines, which hold one column. A fold gives its whole run."""
    lines = [line.translate(_TO_ASCII) for line in lines]
    joints = [place for place, sign in enumerate(lines[0]) if sign == "/"]
    edges = [0, *joints, None]
    lanes = pairwise(edges)
    text = " ".join(line[left:right] for left, right in lanes for line in lines)
    cards = []
    for high, is_folded, low in re.findall(rf"({_RANK}(?=~))?(~[ /|>+]*)?({_RANK}[cdhs])", text):
        if high:
            cards += run(high + low[-1], low).split()
        elif is_folded:
            cards += run(cards.pop(), low).split()
        else:
            cards.append(low)
    return cards
