"""The wordnet's own pages: looking things up, and putting them right."""
