"""Reading files of games, from bytes to records. `reader` is the entry, and lists the stages."""
