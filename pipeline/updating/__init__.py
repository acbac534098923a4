"""A three-way merge of wordnets: what was imported, what we made of it, and a new file."""
