"""A game in progress: it takes actions and emits events. Other packages show and save them."""
