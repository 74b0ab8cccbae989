"""Which symbols a picture is drawn in, and which of them is dead. A blank is not a symbol."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from tui_life.formats.errors import PatternError
from tui_life.formats.picture.spellings import NO_SYMBOL

Symbols = frozenset[str]

# Beside dots or blanks, collections use these side by side to mark some of the live cells.
_LIVE_LETTERS = frozenset("Oo*Xx")
_PLAINTEXT = _LIVE_LETTERS | {"."}
_NEVER_CELLS = frozenset(NO_SYMBOL + "[](){}")
# Of two symbols, the one in the earlier group is dead. The last two groups count only if there is no background.
_DEAD = (".·∙⋅_,`'\0", "-~–—", "0░□▫◦○☐b")
_BY_DEADNESS = (*_DEAD, "⬜◻◽⚪", "⬛◼◾⚫OoDdFfNn")
_USUALLY_LIVE = frozenset("Oo*Xx#1@+█▓■●◼⬛⬜🟩")
_MOST_ALPHABETS = 8


def symbols_of(row: str) -> Symbols:
    return frozenset(row) - {" ", "\t"}


def _may_be_cells(symbols: Symbols) -> bool:
    return bool(symbols) and not symbols & _NEVER_CELLS and (len(symbols) <= 2 or symbols <= _PLAINTEXT)


def alphabet(rows: Sequence[str]) -> Symbols:
    """The symbols that draw the most of these rows."""
    drawn = {row: symbols for row in rows if _may_be_cells(symbols := symbols_of(row))}
    tally = Counter(drawn.values())
    choices = [symbols for symbols, _ in tally.most_common(_MOST_ALPHABETS)]
    if not any(" " in row for row in drawn):  # then "----" above "XX" is a row, and no mere underline
        choices += [one | other for one, other in combinations(choices, 2) if len(one | other) == 2]
    choices = [_PLAINTEXT if symbols <= _PLAINTEXT else symbols for symbols in choices]

    def rows_drawn(choice: Symbols) -> int:
        return sum(count for symbols, count in tally.items() if symbols <= choice)

    return max(choices, key=rows_drawn, default=frozenset())


def is_dead(symbol: str) -> bool:
    """Whether a row of nothing but this symbol is empty."""
    return _deadness(symbol) < len(_DEAD)


def is_customary(symbols: Iterable[str]) -> bool:
    """Whether these look like cells even where there is little else to go by."""
    return all(symbol in _USUALLY_LIVE or (is_dead(symbol) and symbol not in "b,'`") for symbol in symbols)


def dead_symbol(rows: Sequence[str], symbols: Symbols) -> str:
    """It is a blank where dead cells are left out. Where custom does not settle it, the background is dead."""
    has_blanks = any(" " in row for row in rows)
    first, *others = sorted(symbols, key=lambda symbol: (_deadness(symbol), symbol))
    if not others:
        return first if is_dead(first) and not (has_blanks and first == "0") else " "
    is_deadest = _deadness(first) < _deadness(others[0])
    if is_deadest and is_dead(first):
        return first
    if symbols <= _LIVE_LETTERS and has_blanks and not _all_round(rows):  # a frame is not live
        return " "
    background = _all_round(rows) or _filling(rows, symbols)
    if background and len(others) == 1:
        return background
    if is_deadest and not symbols <= _LIVE_LETTERS:  # people use "O" and "X" both ways round
        return first
    raise PatternError(f'either "{first}" or "{others[0]}" could be the live cells; draw the dead ones with "."')


def _deadness(symbol: str) -> int:
    return next((rank for rank, group in enumerate(_BY_DEADNESS) if symbol in group), len(_BY_DEADNESS))


def _all_round(rows: Sequence[str]) -> str | None:
    """The symbol that runs all round the picture, if one does."""
    edge = {*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)}
    has_inside = len(rows) > 2 and len(rows[0]) > 2
    return edge.pop() if len(edge) == 1 and has_inside else None


def _filling(rows: Sequence[str], symbols: Symbols) -> str | None:
    """The symbol that fills two thirds of the picture. Within 3 x 3 cells that may well be the live one."""
    cells = "".join(rows)
    if len(cells) <= 9:
        return None
    return next((symbol for symbol in symbols if 3 * cells.count(symbol) >= 2 * len(cells)), None)
