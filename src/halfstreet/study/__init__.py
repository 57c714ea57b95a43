"""The questions that users ask of a game, each written once for every engine."""
