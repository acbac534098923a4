"""Starting from nothing: patterns, similar words and translations, and the cards that they give."""
