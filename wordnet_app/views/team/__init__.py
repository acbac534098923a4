"""The Team pages: members, second opinions and comments."""
