"""What the review screens show, and who is shown which word."""
