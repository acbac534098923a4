"""Invitations, tokens, comments and second opinions."""
