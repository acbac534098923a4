"""Reading the wordnet for display."""
