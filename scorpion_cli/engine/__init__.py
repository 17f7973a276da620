"""The rules of play. Every command goes through this one engine."""
