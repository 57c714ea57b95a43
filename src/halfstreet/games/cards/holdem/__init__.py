"""Hold'em: the deck, range text, and the hands on a river."""
