"""The forms in which editors use a collation."""
