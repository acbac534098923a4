"""The first pages: the list of projects, the sample, and a project's home."""
