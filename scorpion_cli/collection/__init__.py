"""Games in bulk: where they come from, and picking among them."""
