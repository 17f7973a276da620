"""One string to one value and back: a move, a header key, a YAML scalar."""
