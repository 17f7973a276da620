"""The catalogues that ship with the program. Each process loads its own."""

import os
from gettext import NullTranslations, translation

from notation import language

_CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")


def set_language(code: str) -> None:
    language.catalogue = (
        NullTranslations() if code == "en" else translation("scorpion", _CATALOGUES, [code])
    )
