"""The queue, the card, decisions, sheets and second opinions."""
