"""Browsing, editing and checking the wordnet, and its links to the pivot."""
