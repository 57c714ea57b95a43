"""A game along one of its parameters."""
