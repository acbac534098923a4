"""Working from the pivot's side: which concepts have words, and cards for those that lack them."""
