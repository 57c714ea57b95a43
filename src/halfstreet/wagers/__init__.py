"""Wagers against a shoe of cards, and how much to stake on them."""
