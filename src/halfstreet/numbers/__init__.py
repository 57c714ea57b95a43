"""Exact numbers: rationals, expressions, functions of a parameter and algebraic roots."""
