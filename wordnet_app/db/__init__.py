"""Bulk writing, and all raw SQL."""
