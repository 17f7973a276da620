"""The arguments of the `new` command, such as `gentle hard`, `--level gentle` or `hard 5`."""

import re
from typing import NamedTuple

from notation.deals import Seed, read_seed
from notation.exceptions import bad_command
from notation.language import _, one_of, quoted
from notation.syntax.characters import normalise
from notation.syntax.names import english_name
from notation.variants import Variant
from scorpion_cli.advice.dealing import DealFilter
from scorpion_cli.advice.levels import Level

# A deal's number starts in one of these ways: `#5`, `5` or `ms5`.
_NUMBER = re.compile("#|(ms)?[0-9]")
_KINDS_OF_DEAL = (*Level, "fair", "daily", "any", *Variant)
# The names of the command line's options may be typed too, and mean nothing here.
_OPTION_NAMES = ("level", "variant", "seed")
# A Russian word for a kind of deal is known by its first four letters, whatever its ending.
_RUSSIAN_STEMS = {
    "легк": "gentle",
    "сред": "medium",
    "труд": "tough",
    "чест": "fair",
    "дня": "daily",
    "любо": "any",
    "люба": "any",
    "клас": "classic",
    "усло": "hard",
    "упро": "easy",
}


class DealAskedFor(NamedTuple):
    seed: Seed | None
    variant: Variant | None
    wanted: DealFilter
    """Which deal to pick, if no number is given."""


def read_deal_asked_for(words: str) -> DealAskedFor:
    typed = [word.lstrip("-") for word in normalise(words).replace("# ", "#").split()]
    seeds = [read_seed(word) for word in typed if _NUMBER.match(word)]
    names = [_english_name_of_kind(word) for word in typed if not _NUMBER.match(word)]
    level = next((level for level in Level if level in names), None)
    variant = next((variant for variant in Variant if variant in names), None)
    wanted = DealFilter("any" not in names, level, "fair" in names, "daily" in names)
    if len(seeds) > 1 or (seeds and wanted.is_choosy):
        raise bad_command(_("a number names one deal, so only a variant can go with it"))
    return DealAskedFor(seeds[0] if seeds else None, variant, wanted)


def _english_name_of_kind(word: str) -> str:
    stem = word.replace("ё", "е")[:4]
    name = _RUSSIAN_STEMS.get(stem, english_name(word))
    if name not in _KINDS_OF_DEAL and name not in _OPTION_NAMES:
        message = _("{text} is no deal number and no kind of deal", text=quoted(name))
        offered = [*Level, _("fair"), _("daily"), _("any"), *Variant]
        raise bad_command(message, _("choose {names}", names=one_of(offered)))
    return name
