"""What proposals are made from: corpora, dictionaries, vectors and the language's data."""
