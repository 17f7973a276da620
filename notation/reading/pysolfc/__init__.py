"""Saves of PySolFC. Few files are one, so these modules are imported only when needed."""
