"""The check on the type of an argument that a program hands to the public API."""

from notation.exceptions import WrongTypeError
from notation.language import _, one_of


def require_type(name: str, value: object, *kinds: type) -> None:
    """Raise `WrongTypeError`, unless `value`, the argument `name`, has one of these types."""
    if isinstance(value, kinds):
        return
    # NumPy's whole numbers serve as well as Python's.
    if int in kinds and hasattr(value, "__index__"):
        return
    message = _(
        "{name} must be of type {expected}, not {found}",
        name=name,
        expected=one_of(kind.__name__ for kind in kinds),
        found=type(value).__name__,
    )
    raise WrongTypeError("bad-call", message)
