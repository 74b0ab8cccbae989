"""The letters for states: `.` is 0, `A` to `X` are 1 to 24, `pA` is 25, and so on up to `yO`, 255."""

from tui_life.rules import MAX_STATES, Rule

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
PREFIXES = "pqrstuvwxy"

TAGS = (".", *(prefix + letter for prefix in ("", *PREFIXES) for letter in LETTERS))[:MAX_STATES]
"""The tag of each state."""

STATE_OF_TAG = {tag: state for state, tag in enumerate(TAGS)} | {"b": 0, "o": 1}


def tags_for(rule: Rule) -> tuple[str, ...]:
    return ("b", "o") if rule.states == 2 else TAGS


def item(count: int, tag: str) -> str:
    """A run as it is written, such as "3o". A count of 1 is left out, and a count of 0 is nothing at all."""
    if count > 1:
        return f"{count}{tag}"
    return tag if count == 1 else ""


def beyond(state: int, rule: Rule) -> str:
    """Why a cell cannot have this state."""
    return f"state {state} is beyond the rule, whose cells have states 0 to {rule.states - 1}"
