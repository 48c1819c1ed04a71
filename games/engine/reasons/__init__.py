"""Why a hinted move helps, drawn from what follows it in the winning line."""

from games.engine.reasons.codes import Reason, Why
from games.engine.reasons.hints import hint_reason

__all__ = ["Reason", "Why", "hint_reason"]
