"""Real opponents: what was seen, why they play so, and how to answer."""
