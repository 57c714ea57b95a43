"""Hold'em rivers: cards, range text, and the deal that a board and two ranges make."""
