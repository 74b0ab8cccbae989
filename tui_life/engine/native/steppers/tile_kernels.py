"""Kernels that load a tree into tiles, run generations on them, and put them back as nodes."""

from tui_life.engine.native.jit.compiling import Ids, Integers, Items, inner, kernel, outlined, signed, word
from tui_life.engine.native.steppers.grid_edges import Edges, blend, touches_edge, update_ghosts
from tui_life.engine.native.steppers.tiles import (
    ANYWHERE,
    AT_EAST,
    AT_WEST,
    SIDE,
    TILE_LEVEL,
    Sheets,
    Tiles,
    and_beside,
    cells_in_row,
    is_own,
    reaches_border,
    recount,
    step_tile,
    tile_at,
    wake_neighbours,
)
from tui_life.engine.native.tree.pool import (
    LEAF_LEVEL,
    UNKNOWN,
    Leaves,
    Pool,
    Spots,
    join,
    join_planes,
    leaf_row,
    plane_of,
)


@inner
def _on_edge(tiles: Tiles, edges: Edges, tile: int) -> bool:
    return len(edges.box) > 0 and touches_edge(edges.box[0], tiles.places[word(tile)])


@inner
def _cells_of(tiles: Tiles, edges: Edges, tile: int, sheets: Sheets, spare: Sheets) -> Sheets:
    """A tile's sheets without the ghosts that lie outside a grid."""
    if not _on_edge(tiles, edges, tile):
        return sheets
    empty = tiles.sheets[0, 0]
    blend(edges.box[0], tiles.places[tile], sheets, empty, spare)
    return spare


@inner
def _pass_on_changes(tiles: Tiles, edges: Edges, counting: bool, spare: Sheets) -> None:
    """For the tiles that have just changed: wake their neighbours, count their cells, and update their ghosts."""
    state = tiles.state[0]
    parity = signed(state.parity)
    all_changed = tiles.waiting[: state.changed]
    for tile in tiles.bordering[: state.bordering]:
        changed = tiles.each[tile].changed
        wake_neighbours(tiles, tile, parity, changed[AT_WEST], changed[ANYWHERE], changed[AT_EAST])
    if counting or len(edges.seams):
        for tile in all_changed:
            cells = _cells_of(tiles, edges, tile, tiles.sheets[word(parity), tile], spare)
            if counting and is_own(tiles, tile):
                recount(tiles, tiles.each[tile], parity, cells)
            if len(edges.seams) and _on_edge(tiles, edges, tile):
                update_ghosts(tiles, edges, tile, parity, cells)
    state.changed = state.bordering = 0


@inner
def _leaf_place(k: int) -> tuple[int, int]:
    """The first column and row of leaf k of a tile's 16, which are numbered quarter by quarter."""
    quarter, within = k >> 2, k & 3
    return 32 * (quarter & 1) + 16 * (within & 1), 32 * (quarter >> 1) + 16 * (within >> 1)


@inner
def _unpack(pool: Pool, node: int, sheets: Sheets, planes: int, changed: Items) -> None:
    """Copy a node's cells to empty sheets, and note them all as changes."""
    for i in range(16 * planes):
        k, plane = i & 15, i >> 4
        quarter = pool.nodes[node].quarters[k >> 2]
        leaf = plane_of(pool, pool.nodes[quarter].quarters[k & 3], plane)
        if leaf:
            x, y = _leaf_place(k)
            for r in range(16):
                sheets[plane].rows[word(1 + y + r)] |= leaf_row(pool.leaves[leaf], r) << word(x)
    for r in range(SIDE):
        row = cells_in_row(sheets, planes, r)
        if len(sheets) > planes:  # a rule that is looked up keeps its changed cells in one more sheet
            sheets[planes].rows[r + 1] = row
        changed[AT_WEST] |= (row & word(1)) << word(r)
        changed[ANYWHERE] |= word(row != 0) << word(r)
        changed[AT_EAST] |= (row >> word(SIDE - 1)) << word(r)


@kernel
def load(pool: Pool, spots: Spots, corner: int, tiles: Tiles) -> None:
    """Put the tiles of a tree in empty arrays.

    They are left as if just stepped, and `run` takes it from there.
    """
    parity = tiles.state[0].parity
    for i in range(len(spots)):
        index = tile_at(tiles, corner + SIDE * spots[i].x, corner + SIDE * spots[i].y)
        tile = tiles.each[index]
        _unpack(pool, spots[i].node, tiles.sheets[parity, index], tiles.state[0].planes, tile.changed)
        tile.node[parity] = tile.in_tree = spots[i].node
        tile.awake = and_beside(tile.changed[ANYWHERE])
        tiles.waiting[i] = tiles.bordering[i] = index
    state = tiles.state[0]
    state.waiting = state.changed = state.bordering = len(spots)


@outlined
def _step_on_grid(tiles: Tiles, edges: Edges, tile: int, spare: Sheets) -> int:
    """Step a tile, but leave its cells outside the grid as they were."""
    box = edges.box[0]
    place = tiles.places[tile]
    into = tiles.sheets[1 - tiles.state[0].parity, tile]
    on_edge = touches_edge(box, place)
    if on_edge:
        blend(box, place, into, into, spare)  # a plain copy
    bands = step_tile(tiles, tile)
    if on_edge:
        blend(box, place, into, spare, into)
    return bands


@inner
def _list(tiles: Tiles, tile: int, changed: int, bordering: int) -> tuple[int, int]:
    """Add a stepped tile to the lists that it belongs in, and give their lengths.

    A branch could not be predicted. So the tile is always written after the end of each, which then may move
    past it.
    """
    record = tiles.each[word(tile)]
    tiles.waiting[word(changed)] = tiles.bordering[word(bordering)] = tile
    has_changed = record.awake != 0
    return changed + int(has_changed), bordering + int(reaches_border(record))


@inner
def _step_waiting(tiles: Tiles, edges: Edges, spare: Sheets) -> None:
    """Do one generation. The loop is written twice, as the infinite plane is a tenth quicker without the edges."""
    state = tiles.state[0]
    bands = changed = bordering = 0
    if len(edges.box):
        for tile in tiles.waiting[: state.waiting]:
            bands += _step_on_grid(tiles, edges, tile, spare)
            changed, bordering = _list(tiles, tile, changed, bordering)
    else:
        for tile in tiles.waiting[: state.waiting]:
            bands += step_tile(tiles, tile)
            changed, bordering = _list(tiles, tile, changed, bordering)
    state.visits += state.waiting
    state.waiting = state.changed = changed
    state.bordering = bordering
    state.bands += bands
    state.parity ^= 1
    state.age += 1


@kernel
def run(tiles: Tiles, edges: Edges, generations: int, effort: int, populations: Integers, spare: Sheets) -> int:
    """Run until the generations or the effort (in bands) is used up, or the zone is full or crowded.

    Gives the generations done. If `populations` has any places, it gets the population of each.
    """
    state = tiles.state[0]
    counting = len(populations) > 0
    done = 0
    state.bands = state.visits = 0
    while True:
        _pass_on_changes(tiles, edges, counting, spare)
        if counting and done:
            populations[done - 1] = tiles.populations[state.parity]
        if done == generations or done + state.bands >= effort or state.full or state.count > state.crowd:
            return done
        _step_waiting(tiles, edges, spare)
        done += 1


@inner
def _pack(pool: Pool, sheets: Sheets, planes: int, leaves: Leaves, ids: Ids) -> int:
    """The node for a tile's cells. `leaves` has `planes` + 1 places to work in, and `ids` has 20."""
    for k in range(16):
        x, y = _leaf_place(k)
        for plane in range(planes):
            for w in range(4):
                rows = word(0)
                for r in range(4):
                    row = sheets[plane].rows[word(1 + y + 4 * w + r)]
                    rows |= ((row >> word(x)) & word(0xFFFF)) << word(16 * r)
                leaves[plane].words[w] = rows
        ids[k] = join_planes(pool, leaves, planes)
    for q in range(4):
        ids[16 + q] = join(pool, LEAF_LEVEL + 1, ids[4 * q], ids[4 * q + 1], ids[4 * q + 2], ids[4 * q + 3])
    return join(pool, TILE_LEVEL, ids[16], ids[17], ids[18], ids[19])


@kernel
def pack(pool: Pool, tiles: Tiles, edges: Edges, which: Integers, spare: Sheets, leaves: Leaves, ids: Ids) -> None:
    """Find the nodes of the listed tiles' present sheets."""
    parity = signed(tiles.state[0].parity)
    planes = tiles.state[0].planes
    for index in which:
        tile = tiles.each[index]
        if tile.node[parity] == UNKNOWN:
            cells = _cells_of(tiles, edges, index, tiles.sheets[parity, index], spare)
            tile.node[parity] = _pack(pool, cells, planes, leaves, ids)
