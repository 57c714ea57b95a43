"""The exact engine for hands in [0,1]."""
