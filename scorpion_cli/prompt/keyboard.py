"""Reading what was typed in the wrong keyboard layout: `рште` is `hint` on a Russian keyboard."""

_RUSSIAN_KEYS = "йцукенгшщзхъфывапролджэячсмитьбю"
_LATIN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_TO_LATIN = str.maketrans(_RUSSIAN_KEYS, _LATIN_KEYS)
_TO_RUSSIAN = str.maketrans(_LATIN_KEYS, _RUSSIAN_KEYS)


def as_latin_keys(text: str) -> str:
    return text.translate(_TO_LATIN)


def as_russian_keys(text: str) -> str:
    return text.translate(_TO_RUSSIAN)
