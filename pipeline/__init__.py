"""The linguistics: typed data in, typed data out. Nothing here imports Django."""
