"""Files in and out: games, strategies and solutions."""
