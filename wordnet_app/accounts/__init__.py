"""Signing in, and what belongs to a person rather than to a project."""
