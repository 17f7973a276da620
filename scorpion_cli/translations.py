"""The catalogues that ship with the program. Each process loads its own."""

import os
from gettext import NullTranslations, translation

from notation import language

_CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")


def set_language(code: str, has_suit_letters: bool = False) -> None:
    language.has_suit_letters = has_suit_letters
    language.catalogue = NullTranslations()
    if code != "en":
        language.catalogue = translation("scorpion", _CATALOGUES, [code])
