"""The values that the model can give. docs/outcomes.md defines them."""

from graphkit.model.schema import INTENTS, OUTCOMES

ENDINGS = (*OUTCOMES, "other")  # A topic that asks for nothing has no outcome.
FIX_KINDS = ("version", "install", "settings", "usage", "data", "patch", "explanation")
PATTERNS = ("by_asker", "after_failed_try", "hand_off", "after_clarifying", "direct")
ROLES = (
    "question",
    "request_for_details",
    "details",
    "answer",
    "confirmation",
    "rejection",
    "same_problem",
    "other",
)

SOLVED, ANSWERED, WAITING, OPEN, UNANSWERED, OTHER = range(len(ENDINGS))
PROBLEM, QUESTION, NO_REQUEST = range(len(INTENTS))
