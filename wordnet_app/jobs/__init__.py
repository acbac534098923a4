"""A job's life: its claim, its heartbeat and its recovery."""

from wordnet_app.jobs.kinds import Result
from wordnet_app.jobs.lifecycle import cancel, prune_downloads, start, start_here

__all__ = ["Result", "cancel", "prune_downloads", "start", "start_here"]
