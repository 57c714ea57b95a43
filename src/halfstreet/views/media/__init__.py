"""A page of blocks, and the media that draw it."""
