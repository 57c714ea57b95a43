"""Games as mathematics: numbers, descriptions, the sequence form and best responses."""
