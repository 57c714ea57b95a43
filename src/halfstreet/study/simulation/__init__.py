"""Dealing and playing out."""
