"""The JSON API. views.py loads the rest on first use, as it is slow to import."""
