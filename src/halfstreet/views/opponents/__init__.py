"""Exploits and inferences."""
