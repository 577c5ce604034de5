"""Scanning blank verse. docs/verse.md describes the model."""
