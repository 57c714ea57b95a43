"""What a game is: its decisions, its cards and what it pays."""
