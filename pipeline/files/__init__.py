"""Files as people save them: archives, encodings and tables."""
