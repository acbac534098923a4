"""What gets a card when there is no list: the text's words and terms, and unplaced synsets."""
