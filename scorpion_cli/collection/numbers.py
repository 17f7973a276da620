"""A list of games or of deals by their numbers, such as `3,10..20`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Self

from notation import ScorpionError
from notation.deals import read_seed
from notation.exceptions import bad_call
from notation.language import _, quoted

# These are refused, since they would be misread: `1-100` as the one deal 1100, and `1..2,000` as
# `1..2` and 0.
_UNCLEAR = re.compile(r"(?:^|,)[^.,]*[^\w\s#.,][^.,]*(?:,|$)|,0[0-9][0-9]\b")


class Numbers:
    """The numbers are held as ranges, since `1..1000000000` is too long to be spelled out."""

    def __init__(self, spans: Iterable[range]) -> None:
        self.spans = tuple(spans)

    @classmethod
    def read(cls, text: str, least: int = 0) -> Self:
        spans = [_read_span(part) for part in text.split(",")]
        if all(span and span.start >= least for span in spans) and not _UNCLEAR.search(text):
            return cls(spans)
        raise bad_call(_("{text} is not a list of numbers, such as 3,10..20", text=quoted(text)))

    def __contains__(self, number: object) -> bool:
        return any(number in span for span in self.spans)

    def __iter__(self) -> Iterator[int]:
        return chain(*self.spans)

    def each_once(self) -> Self:
        """Leave out each number that came before, so that `2..4,1..5` becomes `2..4,1,5`."""
        # Once every span is cut wherever any span starts or stops, pieces are equal or disjoint.
        cuts = sorted({end for span in self.spans for end in (span.start, span.stop)})
        pieces = []
        for span in self.spans:
            own_cuts = cuts[bisect_left(cuts, span.start) : bisect_right(cuts, span.stop)]
            pieces += [range(start, stop) for start, stop in pairwise(own_cuts)]
        return type(self)(dict.fromkeys(pieces))

    @property
    def count(self) -> int:
        # `len` refuses a range of 2**63 numbers or more.
        return sum(span.stop - span.start for span in self.spans)

    @property
    def highest(self) -> int:
        return max(span.stop for span in self.spans) - 1


def _read_span(text: str) -> range:
    """Read `3` or `10..20`. Any other text gives an empty range."""
    try:
        ends = [int(read_seed(end)) for end in text.split("..", 1)]
    except (ScorpionError, ValueError):
        return range(0)
    return range(ends[0], ends[-1] + 1)
