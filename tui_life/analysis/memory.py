"""Keeps what the analysis holds in Python's lists and dictionaries within the memory cap.

A cell costs under a byte in the engine, and hundreds of bytes once it is listed. So each part that lists
things says what one of them costs, as measured, and asks here how many there is room for. The room is a
quarter of the cap. That is the share of the engine's tiles, which take next to nothing for a world that is
small enough to be listed.
"""

from tui_life.engine import MIN_MEMORY_CAP, LimitError, memory_cap

_SHARE_OF_CAP = 0.25

_undivided_cap: int | None = None


class NoRoom(LimitError):
    """Unlike at `MemoryCapReached`, giving up other worlds would not help."""

    @classmethod
    def to_hold(cls, what: str) -> "NoRoom":
        return cls(f"too many {what} within {the_cap_in_words()}")


def the_cap_in_words() -> str:
    return f"the memory cap of {_cap() // 2**20:,} MB, which --memory sets"


def use_undivided_cap(cap: int) -> None:
    """For a worker process, whose engine has only a part of the cap.

    No answer may depend on the number of workers.
    """
    global _undivided_cap
    _undivided_cap = cap


def room_for(bytes_each: int) -> int:
    """How many things of this size the analysis may hold."""
    return int(_cap() * _SHARE_OF_CAP) // bytes_each


def has_room(count: int, bytes_each: int) -> bool:
    """A small job fits under any cap, which spares it the time that finding the default cap takes."""
    return count * bytes_each <= MIN_MEMORY_CAP * _SHARE_OF_CAP or count <= room_for(bytes_each)


def check_room(count: int, bytes_each: int, what: str) -> None:
    """Raises `NoRoom` if there is none for so many. `what` completes "too many ..."."""
    if not has_room(count, bytes_each):
        raise NoRoom.to_hold(what)


def _cap() -> int:
    return _undivided_cap or memory_cap()
