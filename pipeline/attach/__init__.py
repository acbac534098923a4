"""Where a word belongs: candidates, evidence, the score of Sand et al. and the ranker."""
