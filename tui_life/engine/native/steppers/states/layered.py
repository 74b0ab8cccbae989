"""HashLife on layered leaves. Above the twigs it is the same as for two states."""

from tui_life.engine.native.jit.compiling import Ids, Record, call, inner, kernel, prefetch, stack_words, word
from tui_life.engine.native.steppers.hashlife_kernels import (
    PARTS,
    ROOM_FOR_A_MOVE,
    TWIG_LEVEL,
    Frames,
    Jobs,
    block,
    copy_centre,
    move_on,
    open_frame,
    recall,
    remember,
    takes_centres,
)
from tui_life.engine.native.steppers.states.blocks import ROOM_FOR_A_ROUND, USED, BlockCache, step_squares
from tui_life.engine.native.tree.pool import (
    LEAF_LEVEL,
    PLANES,
    UNKNOWN,
    Leaves,
    Pool,
    home,
    join_planes,
    leaf_hash,
    plane_of,
    room,
)

# The scratch leaves are in groups, each for the planes of one leaf: one for each part, then a square's four
# quarters.
_GROUP = PLANES + 1
_NW, _NE, _SW, _SE = range(PARTS * _GROUP, (PARTS + 4) * _GROUP, _GROUP)


@inner
def _take_centre(pool: Pool, job: Record, part: int, scratch: Leaves) -> None:
    nw, ne, sw, se = block(job.grandchildren, 4, part)
    for p in range(job.planes):
        planes = plane_of(pool, nw, p), plane_of(pool, ne, p), plane_of(pool, sw, p), plane_of(pool, se, p)
        copy_centre(pool, planes[0], planes[1], planes[2], planes[3], scratch[word(part * _GROUP + p)])


@inner
def _run_circuit(pool: Pool, job: Record, node: int, part: int, scratch: Leaves) -> None:
    for q in range(4):
        for plane in range(job.planes):
            leaf = pool.leaves[word(plane_of(pool, pool.nodes[word(node)].quarters[q], plane))]
            for w in range(4):
                scratch[word(_NW + q * _GROUP + plane)].words[w] = leaf.words[w]
    square = scratch[_NW], scratch[_NE], scratch[_SW], scratch[_SE]
    generations = 1 << min(job.exponent, TWIG_LEVEL - 3)
    call(job.step_square, (*square, scratch[word(part * _GROUP)], generations, job.parity))
    job.squares += 1


@inner
def _do_round(pool: Pool, job: Record, frame: Record, scratch: Leaves) -> None:
    """Do a twig's round. All squares are stepped before any is looked up, which hides the waits for memory."""
    centres = takes_centres(job, frame)
    for i in range(frame.next, frame.end):
        frame.results[i] = UNKNOWN if centres else recall(pool, job, frame.parts[i], TWIG_LEVEL - 1)
        if frame.results[i] == UNKNOWN:
            if centres:
                _take_centre(pool, job, i, scratch)
            else:
                _run_circuit(pool, job, frame.parts[i], i, scratch)
            for plane in range(job.planes):
                prefetch(pool.slots, home(pool.slots, leaf_hash(scratch[word(i * _GROUP + plane)], LEAF_LEVEL)))
    for i in range(frame.next, frame.end):
        if frame.results[i] == UNKNOWN:
            frame.results[i] = join_planes(pool, scratch[i * _GROUP :], job.planes)
            if not centres:
                remember(pool, job, frame.parts[i], TWIG_LEVEL - 1, frame.results[i])
    frame.next = frame.end


@inner
def _do_round_by_blocks(pool: Pool, job: Record, frame: Record, scratch: Leaves, cache: BlockCache, data: Ids) -> None:
    """Do a twig's round by a decision tree.

    The parts with no known result are listed, and stepped together.
    """
    unknown = stack_words()
    count = 0
    for i in range(frame.next, frame.end):
        frame.results[i] = recall(pool, job, frame.parts[i], TWIG_LEVEL - 1)
        unknown[count] = frame.parts[i]
        count += frame.results[i] == UNKNOWN  # otherwise it is overwritten by the next, which saves a branch
    step_squares(pool, cache, job, unknown, count, data, scratch)
    for i in range(frame.end - 1, frame.next - 1, -1):
        if frame.results[i] == UNKNOWN:
            count -= 1
            frame.results[i] = unknown[count]
            remember(pool, job, frame.parts[i], TWIG_LEVEL - 1, frame.results[i])
    frame.next = frame.end


@kernel
def advance(
    cache: BlockCache, data: Ids, pool: Pool, frames: Frames, jobs: Jobs, scratch: Leaves, rule_id: int, effort: int
) -> int:
    """As `hashlife_kernels.advance`, but it also stops when the cache is full.

    A rule with a circuit has no `data`, and leaves the cache alone.
    """
    job = jobs[0]
    job.rule_id = rule_id
    limit = job.opened + job.squares + effort
    result = UNKNOWN
    while result == UNKNOWN and job.opened + job.squares < limit and room(pool) >= ROOM_FOR_A_MOVE:
        if len(data) and cache.counts[USED] + ROOM_FOR_A_ROUND > len(cache.blocks):
            break
        level = job.level
        frame = frames[word(level)]
        if frame.end == 0:
            open_frame(pool, job, frame, level)
        if level == TWIG_LEVEL and len(data) and not takes_centres(job, frame):
            _do_round_by_blocks(pool, job, frame, scratch, cache, data)
        elif level == TWIG_LEVEL:
            _do_round(pool, job, frame, scratch)
        result = move_on(pool, job, frames, level)
    return result
