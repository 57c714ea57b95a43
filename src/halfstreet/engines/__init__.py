"""What solves a game, evaluates a profile and finds a best response."""
