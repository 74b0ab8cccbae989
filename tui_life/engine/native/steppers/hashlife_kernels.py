"""The kernels of HashLife, which remembers the future of every square that it meets.

The result of a node is its centre, half as wide, some generations on. It comes from 13 parts, a level down:

    a b c d      0 1 2      Parts 0 to 8 are the 2x2 blocks of the grandchildren a to p.
    e f g h      3 4 5      Parts 9 to 12 are the 2x2 blocks of their nine results,
    i j k l      6 7 8      and the results of those four are the quarters of the node's own.
    m n o p

Both rounds advance in a full step of 2**(level - 2) generations. In a shorter one the first only takes
centres. The recursion ends at a *twig*, a node of 4x4 leaves, whose parts are stepped directly by the rule's
machine code.

A node has room for the results of one rule. When another rule comes to it, those results move to a side
table, and the other rule's come back from there, so that two rules stepped in turn do not undo each other's
work.
"""

from typing import Annotated

import numpy as np

from tui_life.engine.native.jit.compiling import (
    Items,
    Record,
    call,
    inner,
    kernel,
    outlined,
    prefetch,
    records,
    signed,
    word,
)
from tui_life.engine.native.tree.pool import (
    LEAF_LEVEL,
    UNKNOWN,
    Leaves,
    Pool,
    home,
    join,
    join_leaf,
    leaf_hash,
    near_home,
    node_hash,
    room,
)
from tui_life.engine.native.tree.walking import centre

FIRST_ROUND, PARTS = 9, 13
TWIG_LEVEL = LEAF_LEVEL + 2  # its parts are squares of four leaves, which are stepped directly
# In nodes. The most is 13 layered leaves with all their planes, 5 more, and 2 in the side table for each of
# 14 nodes.
ROOM_FOR_A_MOVE = 160

# The stack has one frame for each level, so the work can stop anywhere and the collector can see it all.
FRAME = np.dtype(
    [
        ("node", "u4"),
        ("next", "u4"),  # the first part whose result is not known yet
        ("end", "u4"),  # the end of the present round, or 0 if the frame has not been opened
        ("parts", "u4", PARTS),
        ("results", "u4", PARTS),
    ],
    align=True,
)
JOB = np.dtype(
    [
        ("level", "i8"),  # of the frame in hand
        ("exponent", "i8"),  # the step is 2**exponent generations
        ("rule_id", "i8"),
        ("parity", "i8"),  # of the first generation
        ("step_square", "i8"),  # these two come from the `RuleCode`
        ("planes", "i8"),
        ("opened", "i8"),  # the nodes opened so far
        ("squares", "i8"),  # the squares stepped so far
        ("grandchildren", "u4", 16),  # of the node that was opened last, by rows
    ],
    align=True,
)
Frames = Annotated[Items, records(FRAME)]
Jobs = Annotated[Items, records(JOB)]


@outlined
def _side_entry(pool: Pool, node: int, rule_id: int) -> int:
    """The place for a node's results under a rule while another rule has the node. It is made if need be.

    The side table is the pool itself: an entry is a node with quarters that no square can have. So it counts
    towards the memory cap, takes no memory while there is one rule, and goes at a collection, as no tree
    reaches it.
    """
    return join(pool, signed(pool.levels[word(node)]), node, rule_id, UNKNOWN, UNKNOWN)


@inner
def _copy_results(source: Record, target: Record) -> None:
    target.rule_id, target.exponent = source.rule_id, source.exponent
    target.full, target.short = source.full, source.short


@outlined
def _take_over(pool: Pool, node: int, rule_id: int) -> None:
    """Swap another rule's results for this one's.

    The node is left with no rule if this one has none there.
    """
    known = pool.nodes[word(node)]
    _copy_results(known, pool.nodes[word(_side_entry(pool, node, known.rule_id))])
    _copy_results(pool.nodes[word(_side_entry(pool, node, rule_id))], known)


@inner
def _has_results(pool: Pool, job: Record, node: int) -> bool:
    """Whether the node holds results of the job's rule, once they have been fetched from the side table."""
    known = pool.nodes[word(node)]
    if known.rule_id != job.rule_id and known.rule_id:
        _take_over(pool, node, job.rule_id)
    return bool(known.rule_id == job.rule_id)


@inner
def recall(pool: Pool, job: Record, node: int, level: int) -> int:
    """The node's result for this job, or UNKNOWN."""
    known = pool.nodes[word(node)]
    if node == 0:
        return 0
    if not _has_results(pool, job, node):
        return UNKNOWN
    if level - 2 <= job.exponent:
        return signed(known.full)
    return signed(known.short) if known.exponent == job.exponent else UNKNOWN


@inner
def remember(pool: Pool, job: Record, node: int, level: int, result: int) -> None:
    known = pool.nodes[word(node)]
    if node == 0:
        return
    if not _has_results(pool, job, node):
        known.rule_id, known.full, known.short = job.rule_id, UNKNOWN, UNKNOWN
    if level - 2 <= job.exponent:
        known.full = result
    else:
        known.short, known.exponent = result, job.exponent


@inner
def block(squares: Items, side: int, index: int) -> tuple[int, int, int, int]:
    """Block `index` of the overlapping 2x2 blocks in a grid of squares."""
    at = word(index + index // (side - 1))
    return squares[at], squares[at + word(1)], squares[at + word(side)], squares[at + word(side + 1)]


@inner
def copy_centre(pool: Pool, nw: int, ne: int, sw: int, se: int, into: Record) -> None:
    """Where four leaves of bits meet.

    Each row is the high byte of a western row, then the low of an eastern.
    """
    low_bytes = word(0x00FF00FF00FF00FF)
    for w in range(4):
        west, east = (nw, ne) if w < 2 else (sw, se)
        # The centre's top half is the bottom of the northern leaves, and the other way round.
        other_half = w ^ 2
        left = pool.leaves[word(west)].words[other_half]
        right = pool.leaves[word(east)].words[other_half]
        into.words[w] = ((left >> word(8)) & low_bytes) | ((right & low_bytes) << word(8))


@inner
def _prefetch_slots(pool: Pool, nw: int, ne: int, sw: int, se: int) -> None:
    """Ask for the first two lines of the table in which a node will be sought."""
    hashed = node_hash(nw, ne, sw, se)
    prefetch(pool.slots, near_home(pool.slots, hashed, nw, ne, sw, se))
    prefetch(pool.slots, home(pool.slots, hashed))


@inner
def open_frame(pool: Pool, job: Record, frame: Record, level: int) -> None:
    """Set up the first round.

    If that only takes centres, it is done at once, but for the leaves of a twig.
    """
    quarters = pool.nodes[frame.node].quarters
    grid = job.grandchildren
    for q in range(4):
        for k in range(4):
            row, column = 2 * (q >> 1) + (k >> 1), 2 * (q & 1) + (k & 1)
            grid[4 * row + column] = pool.nodes[quarters[q]].quarters[k]
    frame.next, frame.end = 0, FIRST_ROUND
    job.opened += 1
    is_short_step = level - 2 > job.exponent
    if is_short_step:
        if level > TWIG_LEVEL:
            for i in range(FIRST_ROUND):
                nw, ne, sw, se = block(grid, 4, i)
                frame.results[i] = centre(pool, level - 2, nw, ne, sw, se)
            frame.next = FIRST_ROUND
        return
    # The parts at the corners are the node's own quarters. The other five must be found.
    frame.parts[0], frame.parts[2] = quarters[0], quarters[1]
    frame.parts[6], frame.parts[8] = quarters[2], quarters[3]
    for i in (1, 3, 4, 5, 7):  # ask for all five slots before waiting for any
        nw, ne, sw, se = block(grid, 4, i)
        _prefetch_slots(pool, nw, ne, sw, se)
    for i in (1, 3, 4, 5, 7):
        nw, ne, sw, se = block(grid, 4, i)
        frame.parts[i] = join(pool, level - 1, nw, ne, sw, se)


@inner
def _regroup(pool: Pool, frame: Record, level: int) -> None:
    """Set up the second round."""
    for i in range(4):
        nw, ne, sw, se = block(frame.results, 3, i)
        _prefetch_slots(pool, nw, ne, sw, se)
    for i in range(4):
        nw, ne, sw, se = block(frame.results, 3, i)
        frame.parts[FIRST_ROUND + i] = join(pool, level - 1, nw, ne, sw, se)
    frame.end = PARTS


@inner
def takes_centres(job: Record, twig: Record) -> bool:
    """Whether a twig is in a first round that does not advance."""
    return bool(twig.end == FIRST_ROUND and job.exponent < TWIG_LEVEL - 2)


@inner
def _step_squares(pool: Pool, job: Record, frame: Record, scratch: Leaves) -> None:
    """Do a twig's round. All squares are stepped before any is looked up, which hides the waits for memory."""
    leaves = pool.leaves
    generations = 1 << min(job.exponent, TWIG_LEVEL - 3)
    if takes_centres(job, frame):
        for i in range(FIRST_ROUND):
            nw, ne, sw, se = block(job.grandchildren, 4, i)
            copy_centre(pool, nw, ne, sw, se, scratch[0])
            frame.results[i] = join_leaf(pool, scratch[0], LEAF_LEVEL)
        frame.next = FIRST_ROUND
    for i in range(frame.next, frame.end):
        frame.results[i] = recall(pool, job, frame.parts[i], TWIG_LEVEL - 1)
        if frame.results[i] == UNKNOWN:
            q = pool.nodes[frame.parts[i]].quarters
            square = leaves[q[0]], leaves[q[1]], leaves[q[2]], leaves[q[3]]
            call(job.step_square, (*square, scratch[i], generations, job.parity))
            job.squares += 1
            prefetch(pool.slots, home(pool.slots, leaf_hash(scratch[i], LEAF_LEVEL)))
    for i in range(frame.next, frame.end):
        if frame.results[i] == UNKNOWN:
            frame.results[i] = join_leaf(pool, scratch[i], LEAF_LEVEL)
            remember(pool, job, frame.parts[i], TWIG_LEVEL - 1, frame.results[i])
    frame.next = frame.end


@inner
def _recall_parts(pool: Pool, job: Record, frame: Record, level: int) -> None:
    """Go on through the round until a part has no known result."""
    while frame.next < frame.end:
        result = recall(pool, job, frame.parts[frame.next], level - 1)
        if result == UNKNOWN:
            return
        frame.results[frame.next] = result
        frame.next += 1


@inner
def move_on(pool: Pool, job: Record, frames: Frames, level: int) -> int:
    """Go down to a part, on to the second round, or up with a result.

    Gives the top frame's result, or UNKNOWN.
    """
    frame = frames[word(level)]
    _recall_parts(pool, job, frame, level)
    if frame.next < frame.end:
        job.level -= 1
        below = frames[word(job.level)]
        below.node = frame.parts[frame.next]
        below.end = 0
    elif frame.end == FIRST_ROUND:
        _regroup(pool, frame, level)
    else:
        last = frame.results
        result = join(pool, level - 1, last[9], last[10], last[11], last[12])
        remember(pool, job, frame.node, level, result)
        if level == len(frames) - 1:
            return result
        job.level += 1  # the frame above now recalls it
    return UNKNOWN


@kernel
def advance(pool: Pool, frames: Frames, jobs: Jobs, scratch: Leaves, rule_id: int, effort: int) -> int:
    """Work on the top frame's node. Gives its result, or UNKNOWN if the effort or the room ran out first."""
    job = jobs[0]
    job.rule_id = rule_id
    limit = job.opened + job.squares + effort
    result = UNKNOWN
    while result == UNKNOWN and job.opened + job.squares < limit and room(pool) >= ROOM_FOR_A_MOVE:
        level = job.level
        frame = frames[word(level)]
        if frame.end == 0:
            open_frame(pool, job, frame, level)
        if level == TWIG_LEVEL:
            _step_squares(pool, job, frame, scratch)
        result = move_on(pool, job, frames, level)
    return result
