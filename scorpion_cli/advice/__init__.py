"""Help that sees only what the player sees, and the choice of a deal."""
