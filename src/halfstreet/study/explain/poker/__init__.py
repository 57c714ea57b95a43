"""The derivation of a poker game with ranked hands."""
