"""Runs and their publishing, evaluation, patterns and similar words."""
