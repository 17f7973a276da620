"""The one reader: from bytes to records. `reader` is the way in, and lists the stages."""
