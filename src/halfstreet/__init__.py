"""An exact solver and study lab for poker toy games and wagers."""
