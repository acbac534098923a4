"""Candidates of any kind: storing them, and publishing their cards as a queue or a batch."""
