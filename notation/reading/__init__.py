"""The one reader: from bytes to Records."""
