"""Frozen versions of a wordnet, and the pages that strangers may read."""
