"""Results as pages, which the terminal, notebooks and the lab all draw."""
