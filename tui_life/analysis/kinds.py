"""The answers to "what is this?"."""

from enum import StrEnum


class Kind(StrEnum):
    EMPTY = "empty"
    STILL_LIFE = "still life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    GUN = "gun"
    PUFFER = "puffer"
    DIES = "dies"
    SETTLES = "settles"
    UNKNOWN = "unknown"

    @property
    def grows(self) -> bool:
        return self in (Kind.GUN, Kind.PUFFER)
