"""A solution and its spots."""
