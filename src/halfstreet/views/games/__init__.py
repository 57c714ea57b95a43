"""A game's rules, tree and payoffs."""
