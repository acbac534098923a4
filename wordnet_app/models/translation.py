"""Bilingual word lists, and concepts that have no word."""
