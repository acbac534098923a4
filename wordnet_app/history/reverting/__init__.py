"""Take a change back, unless later work stands on it."""

from wordnet_app.history.reverting.conflicts import Blocked
from wordnet_app.history.reverting.reverting import revert, take_back

__all__ = ["Blocked", "revert", "take_back"]
