"""A list of games or deals by their numbers: `3,10..20`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

from notation.deals import read_seed
from notation.errors import ScorpionError, bad_call, quoted
from notation.language import _

# `1-100` and `1..2,000` are not meant as the deal numbers that they would be read as.
_UNCLEAR = re.compile(r"(?:^|,)[^.,]*[^\w\s#.,][^.,]*(?:,|$)|,0[0-9][0-9]\b")


@dataclass(frozen=True)
class Numbers:
    spans: tuple[range, ...]

    @classmethod
    def read(cls, text: str, least: int = 0) -> Self:
        spans = []
        for part in text.split(","):
            try:
                first, *last = (int(read_seed(end)) for end in part.split("..", 1))
            except (ScorpionError, ValueError):
                first, last = -1, []
            spans.append(range(first, (last or [first])[0] + 1))
        if all(span and span.start >= least for span in spans) and not _UNCLEAR.search(text):
            return cls(tuple(spans))
        raise bad_call(_("{text} is not a list of numbers, such as 3,10..20", text=quoted(text)))

    def __contains__(self, number: object) -> bool:
        return any(number in span for span in self.spans)

    def __iter__(self) -> Iterator[int]:
        return chain(*self.spans)

    @property
    def count(self) -> int:
        return sum(span.stop - span.start for span in self.spans)  # `len` stops at 2**63

    @property
    def highest(self) -> int:
        return max(span.stop for span in self.spans) - 1
