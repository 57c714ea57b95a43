"""Game files in TOML."""
