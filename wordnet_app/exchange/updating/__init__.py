"""Taking a later release, or a colleague's copy, into the wordnet as one change."""
