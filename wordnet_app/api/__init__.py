"""The JSON API: one more door to the services. views/api.py loads it on first use, as it is slow to import."""
