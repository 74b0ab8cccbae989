"""Says what a pattern is."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from tui_life.analysis.budget import Budget, OutOfBudget, Runner
from tui_life.analysis.judging import checked, wall_count, without_walls
from tui_life.analysis.kinds import Kind
from tui_life.analysis.memory import has_room
from tui_life.analysis.motion import Motion, motion_of, phases
from tui_life.analysis.names import name_of
from tui_life.analysis.objects.codes import MAX_CODED, apgcode_of, canonical_body, has_codes
from tui_life.analysis.objects.cycles import Cycle
from tui_life.analysis.objects.finder import SHORT_SPAN, ObjectFinder
from tui_life.analysis.objects.measures import MAX_COMPARED, lap_of, mod_of, rule_range, volatility_of
from tui_life.analysis.objects.species import Species, Tally, in_words, kind_of, ranked
from tui_life.analysis.settling.bystanders import bystanders
from tui_life.analysis.settling.ending import unknown_in_words
from tui_life.analysis.settling.remains import Remains
from tui_life.analysis.settling.settling import Settling
from tui_life.analysis.shapes import Shape, changes, shape_of
from tui_life.engine import LimitError, World
from tui_life.geometry import Rect
from tui_life.rules import Rule
from tui_life.text import counted

MAX_MEASURED = 20_000_000  # cells in all phases together, for heat and the bounding box of a whole period
_BYTES_PER_COMPARED_CELL = 300
_LONGEST_TAKEN_APART = 32  # the period up to which the objects of what repeats as a whole are listed
_QUICK_LOOKS = (SHORT_SPAN, 16)
_LARGEST_NAMED_SEED = 1_000
_LONGEST_CODE_LISTED = 24  # characters


@dataclass(frozen=True)
class Identity:
    """What a pattern was proved to be. A field that does not apply to its kind is None or empty."""

    kind: Kind
    name: str | None = None
    motion: Motion | None = None
    lifespan: int | None = None  # the generation at which it is first dead or settled
    apgcode: str | None = None
    populations: tuple[int, int] | None = None  # least and most: over a period, or on the way to the end
    bounds: Rect | None = None  # of all an oscillator's phases; otherwise of the pattern as given
    heat: float | None = None  # cells that change state in an average generation
    emits: Tally = ()  # in each period
    objects: Tally = ()  # what it settles into, what it is made of, or what stays beside a gun or puffer
    generations: int = 0  # how far an unknown pattern was run
    key: str | None = None  # what `names.tsv` knows it by, or would
    mod: int | None = None  # the generations after which it first looks as before, perhaps turned or flipped
    volatility: float | None = None  # of the cells that an oscillator uses, the share that change
    rules: tuple[Rule, Rule] | None = None  # the least and the greatest isotropic rule in which it works
    lap: int | None = None  # the generations that a ship takes to come round a torus or a Klein bottle
    becomes: Motion | None = None  # how it repeats once it has settled, if all of it keeps together
    at_memory_cap: bool = False  # whether the cap is why it is unknown

    @property
    def lacks_names(self) -> bool:
        return self.name is None or any(species.name is None for species, _ in (*self.emits, *self.objects))

    @property
    def period(self) -> int | None:
        return None if self.motion is None else self.motion.period

    @property
    def dx(self) -> int | None:
        return None if self.motion is None else self.motion.dx

    @property
    def dy(self) -> int | None:
        return None if self.motion is None else self.motion.dy

    @property
    def speed(self) -> str | None:
        return self.motion.speed if self.motion is not None and self.motion.moves else None

    @property
    def direction(self) -> str | None:
        return self.motion.direction if self.motion is not None and self.motion.moves else None

    def __str__(self) -> str:
        """In one line: `glider: spaceship, period 4, c/4 diagonal, heading south-east`."""
        return f"{self.name}: {self.verdict}" if self.name else self.verdict

    @property
    def verdict(self) -> str:
        if self.kind is Kind.UNKNOWN:
            return unknown_in_words(self.generations, at_memory_cap=self.at_memory_cap)
        if self.lifespan is not None:
            end = "" if self.becomes is None else f" and becomes a {_in_a_phrase(self.becomes)}"
            return f"{self.kind} at generation {self.lifespan:,}{end}"
        words = [str(self.kind)]
        if self.motion is not None and self.kind is not Kind.STILL_LIFE:
            words.append(f"period {self.motion.period:,}")
        if self.speed is not None:
            words.append(f"{self.speed}, heading {self.direction}")
        return ", ".join(words)

    def details(self) -> list[tuple[str, str]]:
        """The rest of what is known, as (label, text)."""
        least, most = self.populations or (0, 0)
        contents = "leaves" if self.kind is Kind.SETTLES else "beside it" if self.kind.grows else "made of"
        facts = {
            "emits": self.emits and f"{in_words(self.emits, _with_code)} in each period",
            contents: in_words(self.objects, _with_code),
            "population": most and (f"{most:,}" if least == most else f"{least:,} to {most:,}"),
            "bounding box": self.bounds and f"{self.bounds.width:,} x {self.bounds.height:,}",
            "heat": self.heat and f"{self.heat:,.2f}".rstrip("0").rstrip("."),
            "volatility": self.volatility and f"{self.volatility:.2f}".rstrip("0").rstrip("."),
            "mod": self.kind is not Kind.STILL_LIFE and self.mod and f"{self.mod:,}",
            "comes round": self.lap and f"every {counted(self.lap, 'generation')}",
            "apgcode": self.apgcode,
            "works in": self.rules and f"{self.rules[0]} to {self.rules[1]}",
        }
        return [(label, str(text)) for label, text in facts.items() if text]


def identify(world: World, budget: Budget | None = None) -> Identity:
    """Run the world until it is proved to repeat, grow steadily, settle or die, or until the budget ends."""
    runner = Runner(budget)
    try:
        world = checked(world, runner)
    except OutOfBudget:
        return Identity(Kind.UNKNOWN, bounds=world.bounds)
    if not without_walls(world):
        return Identity(Kind.EMPTY)
    settling = Settling(world, runner)
    with suppress(OutOfBudget):
        for longest in _QUICK_LOOKS if world.rule.grid is None else ():
            if motion := motion_of(world, longest, runner):
                return _repeating(world, motion, Remains(world, whole=motion), settling.finder)
    ending = settling.ending()
    if ending.generations == 0 and ending.remains is not None and (motion := ending.remains.motion):
        return _repeating(world, motion, ending.remains, settling.finder)
    found = _named(Identity(ending.kind, bounds=without_walls(world).bounds), _drawn_key(world), world.rule)
    with suppress(OutOfBudget, LimitError):
        if (growth := ending.growth) is not None:
            found = replace(found, motion=growth.motion, emits=growth.emits)
            found = _named(found, growth.fingerprint(runner), world.rule)
            found = replace(found, objects=ranked(bystanders(growth, settling.finder)))
        elif ending.remains is not None:
            found = replace(found, lifespan=ending.world.generation, populations=settling.populations)
            found = replace(found, becomes=ending.remains.motion if ending.kind is Kind.SETTLES else None)
            found = replace(found, objects=ranked(ending.remains.species_in(ending.world, settling.finder)))
        else:
            found = replace(found, generations=ending.generations, at_memory_cap=ending.at_memory_cap)
    return found


def _named(found: Identity, key: str | None, rule: Rule) -> Identity:
    """With the name that the key stands for, unless it has one already."""
    return found if found.name or key is None else replace(found, key=key, name=name_of(key, rule))


def _drawn_key(world: World) -> str | None:
    box = world.bounds
    small = box is not None and world.population <= _LARGEST_NAMED_SEED and box.area <= _LARGEST_NAMED_SEED**2
    return f"seed_{canonical_body([world]).text}" if small and has_codes(world) else None


def _repeating(world: World, motion: Motion, remains: Remains, finder: ObjectFinder) -> Identity:
    """The kind and period are proved; the rest is added as far as the budget goes."""
    found, runner = Identity(kind_of(motion), motion=motion, bounds=without_walls(world).bounds), finder.runner
    found = replace(found, lap=lap_of(motion, world.rule.grid))
    with suppress(OutOfBudget, LimitError):
        work, shapes = world.population * motion.period, list[Shape]()
        is_small = max(world.population, motion.period) <= MAX_CODED
        if work <= MAX_MEASURED or motion.period == 1:
            listing = is_small and work <= MAX_COMPARED and has_room(work, _BYTES_PER_COMPARED_CELL)
            found, shapes = _measured(found, world, motion, runner, listing=listing)
        if is_small:
            free = _in_the_open(world, motion, remains, finder)
            if free is not None and (code := apgcode_of(Cycle(free, motion), runner)) is not None:
                found = _named(replace(found, apgcode=code.text), code.text, world.rule)
            if shapes and free is not None and free is not world:
                shapes = [shape_of(phase) for phase in phases(free, motion.period, runner)]
            if shapes:
                found = _compared(found, shapes, world if free is None else free, runner)
            if free is not None and world.rule.grid is not None and motion.moves:
                found = _as_it_flies_now(found, world, free, motion, runner)
        cheap = remains.copies is not None or (world.population <= MAX_CODED and motion.period <= _LONGEST_TAKEN_APART)
        if found.name is None and cheap and (objects := remains.species_in(world, finder)).total() > 1:
            found = replace(found, objects=ranked(objects))
    return found


def _measured(
    found: Identity, world: World, motion: Motion, runner: Runner, *, listing: bool
) -> tuple[Identity, list[Shape]]:
    """With its populations, heat and box. If `listing`, it also gives the cells of each phase."""
    counts, changed, box, shapes = [], 0, found.bounds, list[Shape]()
    for phase, following in pairwise(map(without_walls, phases(world, motion.period + 1, runner))):
        counts.append(phase.population)
        changed += changes(phase, following)
        if not motion.moves and box is not None and phase.bounds is not None:
            box |= phase.bounds
        if listing:
            shapes.append(shape_of(phase))
    return replace(found, populations=(min(counts), max(counts)), heat=changed / motion.period, bounds=box), shapes


def _compared(found: Identity, shapes: Sequence[Shape], world: World, runner: Runner) -> Identity:
    """With what is learnt by comparing the phases. What needs an edge or a wall to live has only a volatility."""
    rule = world.rule
    if found.kind is Kind.OSCILLATOR and not rule.strobes:
        found = replace(found, volatility=volatility_of(shapes))
    if rule.grid is not None or wall_count(world):
        return found
    mod = mod_of(shapes, rule)  # the phases after that are only turned or flipped, so they need no further transitions
    return replace(found, mod=mod, rules=rule_range(shapes[:mod], rule, runner))


def _as_it_flies_now(found: Identity, world: World, free: World, motion: Motion, runner: Runner) -> Identity:
    """A ship on a grid was proved in some other place, where it may have been its own mirror image."""
    if now := motion_of(world.with_rule(world.rule.on(None)), motion.period, runner):
        return replace(found, motion=now)
    # It lies across an edge, so the box around its cells is as large as the grid.
    return replace(found, bounds=free.bounds)


def _in_the_open(world: World, motion: Motion, remains: Remains, finder: ObjectFinder) -> World | None:
    """The same pattern with no walls and on the plane, if it does the same there."""
    free, runner, count = without_walls(world), finder.runner, motion.period + 1
    if free is not world:
        both = zip(phases(world, count, runner), phases(free, count, runner), strict=True)
        if any(without_walls(walled) != alone for walled, alone in both):
            return None
    if world.rule.grid is None:
        return free
    copies = remains.listed(finder)
    free = without_walls(copies[0].cycle.world) if len(copies) == 1 else free
    free = free.with_rule(world.rule.on(None))
    return free if motion_of(free, motion.period, runner) == motion else None


def _with_code(species: Species) -> str:
    has_short_code = species.apgcode.startswith("x") and len(species.apgcode) <= _LONGEST_CODE_LISTED
    return species.name or f"{species}" + f" ({species.apgcode})" * has_short_code


def _in_a_phrase(motion: Motion) -> str:
    if motion.moves:
        return f"{motion.speed} spaceship"
    return "still life" if motion.period == 1 else f"period-{motion.period:,} oscillator"
