"""How well words would be placed: some are taken out of the wordnet and put back, as Sand et al. did."""
