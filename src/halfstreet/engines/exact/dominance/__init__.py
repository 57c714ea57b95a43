"""Iterated weak dominance."""
