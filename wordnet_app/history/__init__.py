"""The change log, and undo."""
