"""In-Between, Hi-Lo and Kelly."""
