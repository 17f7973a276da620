"""Reading and writing the small parts of the notation: a move, a name, a key or a value."""
