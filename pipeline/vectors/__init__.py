"""Word vectors: word2vec, count vectors, neighbours, and vector files."""
