"""Which concept of a pivot wordnet a word means: one ranking of all the evidence."""
