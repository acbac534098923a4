"""A run: words are chosen, each proposer gives them places, and one merger makes the queue."""
