"""The review workbench: the card, and the lists around it."""
