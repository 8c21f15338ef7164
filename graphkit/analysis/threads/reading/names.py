"""The steps of the model, and the values that it can give. docs/outcomes.md defines those."""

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

# A step's name is the kind of post that it judges, and the prefix of the columns that it fills.
# A mood is how threads end in which somebody writes like this.
STEPS = (
    "asker_role",
    "helper_role",
    "asker_fix",
    "helper_fix",
    "asker_mood",
    "helper_mood",
    "question_intent",
)
KIND_STEPS = ("cause", "remedy")  # These score every post towards each kind of fix.

SOLVED, ANSWERED, WAITING, OPEN, UNANSWERED, OTHER = range(len(ENDINGS))
PROBLEM, QUESTION, NO_REQUEST = range(len(INTENTS))
