"""The kinds of change that undo takes back."""

from enum import StrEnum


class Change(StrEnum):
    """A value completes "Undid the ...". Autosaves store it, and one that is not known here reads as EDIT."""

    # Moves along one timeline
    RUN = "run"
    STEPS = "steps"
    JUMP = "jump"
    SCRUB = "timeline move"

    # Beginnings of a piece of work
    START = "start"
    OPENING = "opening"
    NEW = "new world"

    # Edits
    EDIT = "edit"
    CELL = "cell"
    STROKE = "stroke"
    CLEARING = "clearing"
    CUT = "cut"
    PASTE = "paste"
    MOVE = "move"
    REPLACEMENT = "replacement"
    ADVANCE = "advance"
    SOUP = "soup"
    WORDS = "change to the name or comments"
    RULE = "rule change"
    RESET = "reset"
    ENVELOPE = "clearing of the envelope"
    MARKING = "marking"
    UNMARKING = "unmarking"
    CLOCKWISE = "rotation"
    ANTICLOCKWISE = "rotation back"
    MIRROR = "flip left to right"
    FLIP = "flip top to bottom"

    @classmethod
    def _missing_(cls, value: object) -> "Change":
        return cls.EDIT
