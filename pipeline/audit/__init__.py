"""Find what is wrong in a wordnet, by making mistakes in it and learning what they look like."""
