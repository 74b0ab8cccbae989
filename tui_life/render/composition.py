"""Decides what each dot shows. Every back end starts from this."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tui_life.engine import World
from tui_life.render import colourings
from tui_life.render.colourings import Ages, Bytes, Colouring, Counts, Tones, looked_up
from tui_life.render.dots import DotLayout, DotWindow
from tui_life.render.palette import CROWD_SHADES, StateShade, Tone, state_tone
from tui_life.render.scene import Ghost, Scene
from tui_life.render.states import has_marks, has_own_colours
from tui_life.render.viewport import BRAILLE, Viewport
from tui_life.rules import MAX_STATES, Rule

_SMOOTH = list(range(CROWD_SHADES))
_STEPPED = [1, 3, 6, 9, 12, 14]  # Text has fewer shades, as each change of colour costs twenty bytes.
_CLEAREST_TRAIL = Tone.LIVE - 1
_THIN_CROWDS = 0.6  # A faint pixel cannot be seen, so a pixel's share of the peak is raised to this power.
_FEW_DOTS = 100  # Fewer dots than this are all bright, or the screen would look empty.


@dataclass(frozen=True)
class Composition:
    """Two tones for each dot."""

    tones: Tones  # of live cells and trails, and BACKGROUND where there are none
    ground: Tones  # what lies behind them: tints, and the states that are not live


def shows_crowds(view: Viewport, colouring: Colouring) -> bool:
    """Whether tones show how crowded a place is, and not the shape of what is there."""
    if colouring is Colouring.DENSITY and not view.pixels:
        return view.zoom >= BRAILLE
    return view.scale > 0 and colouring in (Colouring.PLAIN, Colouring.DENSITY)


def compose(scene: Scene, ages: Ages | None = None) -> Composition:
    """The world in its colouring, with the selection, the highlights and the ghost."""
    view, window = scene.view, scene.view.window
    in_blocks = not view.pixels and shows_crowds(view, scene.colouring)
    # The eye cannot tell fine shades apart in single pixels, and an image takes longer to send with each colour.
    few_shades = view.pixels is not None and view.layout.across.size < 2
    composed = compose_world(
        scene.world, view.layout, scene.colouring, ages, scene.upcoming, in_blocks=in_blocks, few_shades=few_shades
    )
    if scene.differences and scene.colouring is not Colouring.CHANGES:  # dying cells have the colour of differences
        different = scene.differences.sample(window.dots, window.scale) > 0
        composed.tones[different & (composed.tones >= Tone.LIVE)] = Tone.DIFFERENT
    if scene.found:
        marked = scene.found.sample(window.dots, window.scale) > 0
        cells, ground = composed.tones[marked], composed.ground[marked]
        _tint_tones(cells, ground, Tone.HIGHLIGHT, Tone.HIGHLIGHTED)
        composed.tones[marked], composed.ground[marked] = cells, ground
    if scene.selection:
        _tint(composed, window.slices(scene.selection), Tone.SELECTION, Tone.SELECTED)
    for area in scene.highlights:
        _tint(composed, window.slices(area), Tone.HIGHLIGHT, Tone.HIGHLIGHTED)
    if scene.outcome:
        left = scene.outcome.sample(window.dots, window.scale) > 0
        composed.tones[left & (composed.tones < Tone.LIVE)] = _CLEAREST_TRAIL
    if scene.ghost:
        _lay_ghost(composed, scene.ghost, window, scene.world.rule)
    return composed


def compose_world(
    world: World,
    layout: DotLayout,
    colouring: Colouring = Colouring.PLAIN,
    ages: Ages | None = None,
    upcoming: World | None = None,
    *,
    in_blocks: bool = False,
    few_shades: bool = False,
) -> Composition:
    """A world with nothing over it. Crowds are measured `in_blocks` of 2x2 points for a back end that merges those."""
    rule, window = world.rule, layout.window
    ground = _ground(world, window)
    states = world.sample_states(window.dots, window.scale) if has_own_colours(rule) else None
    if states is not None and has_marks(rule):
        marks = states * (states & 1 == 0)
        np.copyto(ground, _state_tones(marks), where=marks > 0)
        states = states - marks

    if colouring is Colouring.AGE and ages:
        tones = ages.tones(_active(world, window) > 0, window, world.generation, few_shades=few_shades)
    elif colouring is Colouring.CHANGES:
        now = _active(world, window)
        tones = colourings.changes(now, now if upcoming is None else _active(upcoming, window))
    elif window.scale or in_blocks:
        return Composition(_crowds(world, layout, states, colouring is Colouring.DENSITY, in_blocks), ground)
    elif colouring is Colouring.DENSITY:
        shades = [Tone.DENSITY + shade for shade in (_SMOOTH[2::3] if few_shades else _SMOOTH[2:])]
        return Composition(colourings.surroundings(world.sample(window.dots), shades).astype(np.uint16), ground)
    else:
        return Composition(
            colourings.plain(world.sample(window.dots)) if states is None else _state_tones(states), ground
        )

    if states is not None:  # only the active cells take the colouring; the others keep their states' colours
        tones[(tones < Tone.LIVE) & (ground >= Tone.STATE)] = Tone.BACKGROUND
        np.copyto(tones, _state_tones(states), where=(states > 0) & ((tones < Tone.LIVE) | (tones == Tone.STAYING)))
    return Composition(tones, ground)


def with_shade(tones: Tones, shade: StateShade) -> Tones:
    """The tones of states, each in another of its shades."""
    return tones - (tones - np.uint16(Tone.STATE)) % np.uint16(len(StateShade)) + np.uint16(shade)


def _active(world: World, window: DotWindow) -> Counts:
    """The cells that are born, age and die. Where every state counts as live, those are the cells in state 1."""
    if world.rule.states == 2 or has_marks(world.rule):
        return world.sample(window.dots, window.scale)
    active: Counts = (world.sample_states(window.dots, window.scale) == 1).astype(np.uint32)
    return active


def _crowds(world: World, layout: DotLayout, states: Bytes | None, by_density: bool, in_blocks: bool) -> Tones:
    counts, capacity = world.sample(layout.window.dots, layout.scale), 4 ** (layout.scale + in_blocks)
    counts, steps = (colourings.in_blocks(counts, layout), _STEPPED) if in_blocks else (counts, _SMOOTH)
    if by_density:
        return colourings.crowding(counts, capacity, [Tone.DENSITY + step for step in steps]).astype(np.uint16)
    if states is None:
        power = 1 if in_blocks else _THIN_CROWDS
        dots = np.count_nonzero(counts) // 4 if in_blocks else np.count_nonzero(counts)
        if dots < _FEW_DOTS:
            steps = steps[2 * len(steps) // 3 :]
        return colourings.crowding(counts, capacity, [Tone.SHADE + step for step in steps], power).astype(np.uint16)
    shades = colourings.crowding(counts, capacity, list(range(StateShade.FULL + 1)), _THIN_CROWDS / 2)
    tones: Tones = (_state_tones(states, StateShade.FAINTEST) + shades) * (states > 0)
    return tones


def _state_tones(states: Bytes, shade: StateShade = StateShade.FULL) -> Tones:
    tones: Tones = (states * np.uint16(len(StateShade)) + np.uint16(state_tone(0, shade))) * (states > 0)
    return tones


def _ground(world: World, window: DotWindow) -> Tones:
    ground = np.zeros((window.dots.height, window.dots.width), np.uint16)
    if grid := world.rule.grid:
        ground[:] = Tone.OUTSIDE
        if inside := grid.clip(window.cells):
            ground[window.slices(inside)] = Tone.BACKGROUND
    return ground


def _tint(composed: Composition, part: tuple[slice, slice], behind: Tone, live: Tone) -> None:
    _tint_tones(composed.tones[part], composed.ground[part], behind, live)


def _tint_tones(cells: NDArray[np.uint16], ground: NDArray[np.uint16], behind: Tone, live: Tone) -> None:
    """States are tinted lightly, so that they can still be told apart."""
    cells *= cells >= Tone.LIVE  # trails would hide the tint
    np.copyto(
        cells,
        np.uint16(live),
        where=(cells > 0) & (cells < Tone.STATE) & ((cells < Tone.BORN) | (cells > Tone.DIFFERENT)),
    )
    np.copyto(ground, np.uint16(behind), where=ground < Tone.STATE)
    for layer in (cells, ground):
        if layer.size and layer.max() >= Tone.STATE:
            np.copyto(layer, with_shade(layer, StateShade.SELECTED), where=layer >= Tone.STATE)


def _lay_ghost(composed: Composition, ghost: Ghost, window: DotWindow, rule: Rule) -> None:
    """The view is moved instead of the ghost, so that a ghost of millions of cells follows the pointer freely."""
    tones, ground = composed.tones, composed.ground[window.slices(ghost.box.moved(ghost.dx, ghost.dy))]
    np.copyto(ground, np.uint16(Tone.GHOST_GROUND), where=ground < Tone.STATE)
    dots = window.dots.moved(-ghost.dx >> window.scale, -ghost.dy >> window.scale)
    if rule.states == 2 or ghost.cells.rule.states == 2:
        covered = ghost.cells.sample(dots, window.scale) > 0
        tones[covered] = np.where(tones[covered] >= Tone.LIVE, Tone.SELECTED, Tone.GHOST)
        if has_marks(ghost.cells.rule):  # the world has no colours for them until the piece is dropped
            tones[(ghost.cells.sample(dots, window.scale, occupied=True) > 0) & (tones < Tone.LIVE)] = _CLEAREST_TRAIL
        return
    known = bytes(range(rule.states)).ljust(MAX_STATES, b"\1")  # a state that this rule lacks shows as state 1
    states = looked_up(known, ghost.cells.sample_states(dots, window.scale))
    covered = (states > 0) & ((states & 1 == 1) | (tones < Tone.LIVE)) if has_marks(rule) else states > 0
    np.copyto(tones, _state_tones(states, StateShade.GHOST), where=covered)
