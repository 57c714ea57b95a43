"""Exact linear algebra: programs, complementarity problems and cones. It knows nothing of games."""
