"""What makes a placed word an entry: a drafted gloss, good examples, synonyms and relations."""
