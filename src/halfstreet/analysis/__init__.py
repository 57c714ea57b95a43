"""The questions that users ask of a game, and the results that they get."""
