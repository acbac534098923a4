"""What goes out to others: changes told as entries, and the files of a release."""
