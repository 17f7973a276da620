"""Pasted boards. Few files hold one, so these modules are imported only when needed."""
