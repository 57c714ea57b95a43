"""The exact engine for two players, on the sequence form."""
