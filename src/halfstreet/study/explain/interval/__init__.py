"""The derivation of a poker game with hands in [0,1]."""
