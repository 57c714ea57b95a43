"""Algorithms that find equilibria, and the proof that each answer must pass."""
