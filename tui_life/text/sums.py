"""Sums and pairs of numbers as people type them: `35328*8-1`, `(3, -2)`."""

import re
from math import prod

from tui_life.errors import UserError
from tui_life.text.counts import MAX_DIGITS, parse_count
from tui_life.text.harmless import quoted

_SIGN = re.compile(r"(?<![eE])([-+])")  # but not the one in 1e+9
_TIMES = re.compile(r"(?<!\*)[*×](?!\*)")  # but not those in 2**40
_MOST_NUMBERS = 20


def parse_sum(text: str) -> int:
    """Counts that are added, taken away and multiplied, with perhaps a sign in front."""
    text = text.strip().replace("−", "-")
    if not text.startswith(("+", "-")):
        text = f"+{text}"
    _, *signs_and_terms = _SIGN.split(text)
    signs = signs_and_terms[::2]
    factors_of_terms = [_TIMES.split(term) for term in signs_and_terms[1::2]]
    if sum(map(len, factors_of_terms)) > _MOST_NUMBERS:
        raise UserError(f"a sum may have at most {_MOST_NUMBERS} numbers")
    total = 0
    for sign, factors in zip(signs, factors_of_terms, strict=True):
        product = prod(map(parse_count, factors))
        total += product if sign == "+" else -product
    if abs(total) >= 10**MAX_DIGITS:
        raise UserError(f"a number may have at most {MAX_DIGITS:,} digits")
    return total


def parse_pair(text: str) -> tuple[int, int]:
    """An x and a y, parted by a comma or else by a space. So neither can have commas of its own."""
    inner = text.strip().removeprefix("(").removesuffix(")")
    parts = inner.split(",") if "," in inner else inner.split()
    if len(parts) != 2:
        raise UserError(f"{quoted(text)} is not two numbers such as 12, -1000")
    return parse_sum(parts[0]), parse_sum(parts[1])
