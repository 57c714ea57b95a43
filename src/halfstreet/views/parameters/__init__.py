"""Formulas and sweeps."""
