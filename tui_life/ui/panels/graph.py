"""The population graph, whose columns stand over those of the timeline. A twin has a curve for each side."""

from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip

from tui_life.analysis.budget import Budget, Runner, answer_or_none
from tui_life.explorer.reports.population_chart import ChartPart, PopulationChart, generations_by_column
from tui_life.explorer.time.history import Change
from tui_life.explorer.time.timeline import Timeline
from tui_life.render.glyphs.line_chart import line_chart, overlaid
from tui_life.render.palette import Tone
from tui_life.text import show_count
from tui_life.ui.bars.timeline import TimelineView
from tui_life.ui.pane import Pane
from tui_life.ui.panels.panel import Panel
from tui_life.ui.themes import Palette
from tui_life.ui.work.pacing import Stopped
from tui_life.ui.work.watch import Watch

_REDRAWN_EVERY = 0.1  # seconds, while playing


class _Unread(NamedTuple):
    """The generations that a chart still lacks."""

    chart: PopulationChart
    first: int
    end: int


class Graph(Panel):
    DEFAULT_CSS = "Graph { height: 25vh; min-height: 4; max-height: 10; }"
    COMMAND = "graph"
    TIMELINE_INDENT = 9

    def __init__(self, pane: Pane) -> None:
        super().__init__(pane)
        self._charts: dict[Timeline, PopulationChart] = {}  # this pane's comes first
        self._watch = Watch(self.jobs, "graph", _read, self._absorb)
        self._shown = TimelineView.of(pane, self.TIMELINE_INDENT)  # in play, renewed only now and then
        self._drawn: object = None
        self._strips: list[Strip] = []

    def keep_up(self) -> None:
        machine = self.pane.explorer.time
        machines = [machine]
        if self.pane.follower:
            machines.append(self.pane.follower.explorer.time)
        timelines = [each.timeline for each in machines]
        if timelines != list(self._charts):
            self._watch.ask(None)
            self.resting = False
            self._charts = {each: self._charts.get(each) or PopulationChart(each.start) for each in timelines}
        for each in machines:
            self._charts[each.timeline].note(each.world.generation, each.world.population)
        if self.resting and machine.player.playing:
            return
        self._read_on(machine.timeline.end)
        before = self._shown
        self._shown = TimelineView.of(self.pane, self.TIMELINE_INDENT)
        if machine.player.playing and self._shown != before:
            self.rest(_REDRAWN_EVERY)

    def _read_on(self, end: int) -> None:
        """Extend the chart that is furthest behind, once the last reading is in.

        If memory ran short, that reading never comes. The graph then shows only the generations that were on
        screen.
        """
        if self._watch.question is not None and self._watch.answer is None:
            return
        chart = min(self._charts.values(), key=lambda chart: chart.frontier.generation)
        if chart.frontier.generation < end:
            self._watch.ask(_Unread(chart, chart.frontier.generation, end))

    def draw(self, palette: Palette) -> None:
        progress = [(chart, chart.frontier.generation) for chart in self._charts.values()]
        state = progress, self._shown, self.size, palette
        if state != self._drawn:
            self._drawn = state
            self._strips = self._plotted(palette) if self._charts else []
            self.refresh()

    def on_resize(self) -> None:
        self.pane.changed()

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, self.rich_style)

    @property
    def _track(self) -> range:
        return self._shown.track(self.size.width)

    @property
    def _columns(self) -> list[range]:
        first, last = self._shown.first, self._shown.last
        return generations_by_column(first, last, len(self._track)) if last > first else []

    @property
    def _peak(self) -> tuple[int, int]:
        return max((chart.peak for chart in self._charts.values()), key=lambda peak: peak[1])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not event.style.meta.get("command"):
            self.pane.explorer.time.stop()
            self._seek(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and not event.style.meta.get("command"):
            self._seek(event.x)

    def _seek(self, x: int) -> None:
        """Of a column's generations, a marked one or the peak is the one most likely meant."""
        machine = self.pane.explorer.time
        columns = self._columns
        if not columns or machine.timeline not in self._charts:
            return
        generations = columns[min(max(x - self._track.start, 0), len(columns) - 1)]
        peak_generation, _ = self._peak
        notable = (*machine.timeline.marks, self._shown.first, peak_generation)
        meant = next((each for each in notable if each in generations), generations[-1])
        with self.pane.changing():
            machine.go_to(meant, Change.SCRUB)

    def _absorb(self, unread: _Unread, reading: ChartPart | None) -> None:
        if reading is not None:
            unread.chart.absorb(reading)

    def _plotted(self, palette: Palette) -> list[Strip]:
        styles = palette.bars
        columns = self._columns
        rows = self.size.height - 1  # under the heading
        curves = self._curves(rows, dotted=not palette.shades) if columns and rows > 0 else [[]]
        here = next((column for column, generations in enumerate(columns) if self._shown.now in generations), 0)
        _, peak = self._peak
        scale = _scale(peak, rows)
        strips = [self._heading(palette)]
        for row, lines in enumerate(zip(*curves, strict=True)):
            axis = f"{show_count(scale[row], 7)} ┤" if row in scale else "│"
            margin = Segment(axis.rjust(self._track.start), styles.caption)
            strips.append(Strip([margin, *_coloured(lines, here, palette)]))
        return [strip.adjust_cell_length(self.size.width, styles.caption) for strip in strips]

    def _heading(self, palette: Palette) -> Strip:
        styles = palette.bars
        when, most = self._peak
        remark = "play or step to draw it"
        if self._columns:
            remark = f"peak {show_count(most)} at generation {show_count(when)}"
        segments = [Segment(" " * self._track.start, styles.caption), Segment("Population", styles.elapsed)]
        if len(self._charts) > 1:
            sample = "━━" if palette.shades else "··"
            segments += [
                Segment("  ━━ this side", styles.elapsed),
                Segment(f"  {sample} the other", _other_style(palette)),
            ]
        button = Style(meta={"command": "graph"})
        key = self.pane.keymap.commands["graph"].key
        close = Strip([Segment(f" {key}", styles.knob + button), Segment(" close ", styles.caption + button)])
        heading = Strip([*segments, Segment(f"  {remark}", styles.caption)])
        return heading.adjust_cell_length(max(self.size.width - close.cell_length, 0), styles.caption) + close

    def _curves(self, rows: int, *, dotted: bool) -> list[list[str]]:
        """The rows of each chart. Each character holds two dots side by side; a `dotted` second curve has one."""
        halves = []
        for generations in self._columns:
            length = generations.stop - generations.start  # `len` fails on a very long range
            halves += [generations[: (length + 1) // 2], generations[length // 2 :]]  # which share a middle one
        series = [[chart.highest(half) for half in halves] for chart in self._charts.values()]
        if dotted:
            for values in series[1:]:
                values[1::2] = [None] * (len(values) // 2)
        _, peak = self._peak
        return [line_chart(values, max(peak, 1), rows) for values in series]


def _scale(peak: int, rows: int) -> dict[int, int]:
    """The population that stands beside each labelled row, counted from the top."""
    scale = {}
    # The middle row is labelled only if half the peak, rounded down, lies within it.
    has_middle_row = rows % 2 == 1
    if has_middle_row and peak > 1 and (peak % 2 == 0 or peak > rows):
        scale[rows // 2] = peak // 2
    scale[0] = max(peak, 1)
    scale[rows - 1] = 0
    return scale


def _coloured(lines: tuple[str, ...], here: int, palette: Palette) -> list[Segment]:
    """One row of the graph, from that row of this side's curve and of any twin's. `here` is the present column."""
    styles = palette.bars
    own = lines[0]
    if len(lines) == 1:
        glyphs = list(own)
        inks = [styles.elapsed if column < here else styles.caption for column in range(len(own))]
    else:
        glyphs = list(overlaid(own, lines[1]))
        inks = [_other_style(palette) if glyph == " " else styles.elapsed for glyph in own]
    inks[here] = styles.knob
    if glyphs[here] == " ":
        glyphs[here] = "╎"
    runs = groupby(zip(glyphs, inks, strict=True), key=lambda pair: pair[1])
    return [Segment("".join(glyph for glyph, _ in run), ink) for ink, run in runs]


def _other_style(palette: Palette) -> Style:
    return palette.style(Tone.DIFFERENT)


def _read(unread: _Unread, stopped: Stopped) -> ChartPart | None:
    return answer_or_none(lambda: unread.chart.read(unread.end, Runner(Budget(seconds=None, stop=stopped))))
