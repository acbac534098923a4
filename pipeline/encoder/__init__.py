"""An optional pretrained encoder, which gives a vector to any word or gloss in many languages."""
