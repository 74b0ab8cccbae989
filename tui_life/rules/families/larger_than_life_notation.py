"""The notations of Larger than Life."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tui_life.rules.errors import mistake
from tui_life.rules.families.family import MAX_STATES
from tui_life.rules.families.larger_than_life import CUSTOM, SHAPES, WEIGHTED, CountRanges, LargerThanLife

MAX_RANGE = 500
_SMALLER_MAX_RANGES = {"G": 50, "L": 250}

_NUMBER = "[0-9]{1,10}"
_RUN = rf"({_NUMBER})(?:(?:-|\.\.)({_NUMBER}))?"
_LIST = rf"(?:{_RUN}(?:,\s*{_RUN})*)?"
_FLAGS = re.IGNORECASE | re.ASCII
_EXAMPLE = "a Larger than Life rule looks like R5,C2,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM"
# Each part may be missing, so that the match ends where the mistake is.
_PARTS = re.compile(
    rf"\s*R(?P<radius>{_NUMBER})(?:,\s*C(?P<states>{_NUMBER}))?(?:,\s*M(?P<middle>[01]))?"
    rf"(?:,\s*S(?P<survivals>{_LIST}))?(?:,\s*B(?P<births>{_LIST}))?"
    rf"(?:,\s*N(?:(?P<kind>[{''.join(SHAPES)}])|"
    r"(?P<own_kind>[@W])(?P<digits>[0-9A-F]*)(?:,(?P<state_digits>[0-9A-F]+))?(?P<tiling>[HL]?)))?\s*",
    _FLAGS,
)
# Kellie Evans's notation and Catagolue's both give the range, the births and the survivals, and count the
# cell itself.
_EVANS = re.compile(r"\s*()" + r",\s*".join([f"({_NUMBER})"] * 5) + r"\s*", _FLAGS)
_CATAGOLUE = re.compile(rf"\s*(?:g({_NUMBER}))?r({_NUMBER})b({_NUMBER})t({_NUMBER})s({_NUMBER})t({_NUMBER})\s*", _FLAGS)


def read_larger_than_life(text: str, body: str) -> LargerThanLife | None:
    """The rule that `body` spells, or None if it is in no such notation.

    `text` is the whole rule, for errors.
    """
    if short := _EVANS.fullmatch(body) or _CATAGOLUE.fullmatch(body):
        states, radius, least_birth, most_birth, least_survival, most_survival = short.groups()
        counts = f"S{least_survival}..{most_survival},B{least_birth}..{most_birth}"
        text = body = f"R{radius},C{states or 0},M1,{counts},NM"
    found = _PARTS.match(body)
    if not found or not body.startswith(",", found.end("radius")):
        return None
    if found.end() < len(body) or found["survivals"] is None or found["births"] is None:
        raise mistake(text, found.end(), _EXAMPLE)
    rule = _read_neighbourhood(text, found)
    # The older notation counts the cell itself under M1. A weighted neighbourhood says what the cell counts
    # anyway.
    middle = int(found["middle"] or 0) if rule.kind != WEIGHTED else 0
    survivals = _read_ranges(text, found, "survivals", rule.counts.stop - 1, middle)
    births = _read_ranges(text, found, "births", rule.counts.stop - 1, 0)
    # Golly runs B0 wrongly under M1, so such a rule is written with lists.
    has_single_ranges = len(survivals) == len(births) == 1
    keeps_notation = found["middle"] and has_single_ranges and not (middle and births[0][0] == 0)
    rule = replace(rule, survivals=survivals, births=births, middle=middle if keeps_notation else None)
    if rule.has_b0 and rule.ages:
        raise mistake(text, found.start("births"), "with more than two states, empty space cannot give birth (B0)")
    return rule


def _read_neighbourhood(text: str, found: re.Match[str]) -> LargerThanLife:
    """The rule, as yet with no births or survivals."""
    radius = int(found["radius"])
    states = max(int(found["states"] or 0), 2)
    kind = (found["kind"] or found["own_kind"] or "M").upper()
    digits = (found["digits"] or "").upper()
    state_digits = (found["state_digits"] or "").upper()
    tiling = (found["tiling"] or "").upper()
    most = _SMALLER_MAX_RANGES.get(kind, MAX_RANGE)
    if not 1 <= radius <= most:
        raise mistake(text, found.start("radius"), f"the range is from 1 to {most}")
    if states > MAX_STATES:
        raise mistake(text, found.start("states"), f"a rule has at most {MAX_STATES} states")
    cells = (2 * radius + 1) ** 2
    lengths = {CUSTOM: [cells // 4], WEIGHTED: [cells, 2 * cells]}.get(kind, [0])
    if len(digits) not in lengths:
        needed = " or ".join(map(str, lengths))
        cause = f"range {radius} takes {needed} hexadecimal digits, not {len(digits)}"
        raise mistake(text, found.start("digits"), cause)
    if state_digits and (kind != WEIGHTED or len(state_digits) != states):
        cause = "after the weights of NW comes one digit for each state, or none"
        raise mistake(text, found.start("state_digits"), cause)
    return LargerThanLife(radius, states, (), (), kind, digits, state_digits, tiling)


def _read_ranges(text: str, found: re.Match[str], part: str, highest: int, middle: int) -> CountRanges:
    ranges = []
    for run in re.finditer(_RUN, found[part]):
        least, most = int(run[1]), int(run[2] or run[1])
        if least > most:
            raise mistake(text, found.start(part) + run.start(), "the smaller count comes first")
        # Under M1 a limit for births may include the cell itself, though a birth never reaches it.
        if most > highest + int(found["middle"] or 0):
            raise mistake(text, found.start(part) + run.start(), f"the count is at most {highest + middle:,}")
        ranges.append((max(least - middle, 0), min(most - middle, highest)))
    return _joined(pair for pair in ranges if pair[0] <= pair[1])


def _joined(ranges: Iterable[tuple[int, int]]) -> CountRanges:
    joined: list[tuple[int, int]] = []
    for least, most in sorted(ranges):
        if joined and least <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(most, joined[-1][1])
        else:
            joined.append((least, most))
    return tuple(joined)
