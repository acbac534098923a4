"""How well words would be placed: some are hidden and put back, as Sand et al. did."""
