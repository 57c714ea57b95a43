"""Strategies: as users state them, as engines find them, and as a solution is read, spot by spot."""
