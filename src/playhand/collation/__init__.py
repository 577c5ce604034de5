"""Collation: which words of one edition answer to which of another, and how they differ."""
