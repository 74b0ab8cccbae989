"""The population graph, whose columns stand over those of the timeline. A twin has a curve for each side."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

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
from tui_life.ui.palette import Palette
from tui_life.ui.pane import Pane
from tui_life.ui.panels.panel import Panel

_REDRAWN_EVERY = 0.1  # seconds, while playing


class Graph(Panel):
    DEFAULT_CSS = "Graph { height: 25vh; min-height: 4; max-height: 10; }"
    COMMAND = "graph"
    TIMELINE_INDENT = 9

    def __init__(self, pane: Pane) -> None:
        super().__init__(pane)
        self._charts: dict[Timeline, PopulationChart] = {}  # this pane's comes first
        self._reading = False
        self._shown = TimelineView.of(pane, self.TIMELINE_INDENT)  # in play, renewed only now and then
        self._drawn: object = None
        self._strips: list[Strip] = []

    def keep_up(self) -> None:
        machine = self.pane.explorer.time
        machines = [machine, *([self.pane.follower.explorer.time] if self.pane.follower else [])]
        if (timelines := [each.timeline for each in machines]) != list(self._charts):
            self.stop_work()
            self._reading = self.resting = False
            self._charts = {each: self._charts.get(each) or PopulationChart(each.start) for each in timelines}
        for each in machines:
            self._charts[each.timeline].note(each.world.generation, each.world.population)
        if self.resting and machine.player.playing:
            return
        chart, end = min(self._charts.values(), key=lambda chart: chart.frontier.generation), machine.timeline.end
        if not self._reading and chart.frontier.generation < end:
            self._reading = True
            self.in_background(partial(_read, chart, end), partial(self._absorb, chart))
        before, self._shown = self._shown, TimelineView.of(self.pane, self.TIMELINE_INDENT)
        if machine.player.playing and self._shown != before:
            self.rest(_REDRAWN_EVERY)

    def draw(self, palette: Palette) -> None:
        state = (
            [(chart, chart.frontier.generation) for chart in self._charts.values()],
            self._shown,
            self.size,
            palette,
        )
        if state != self._drawn:
            self._drawn, self._strips = state, self._plotted(palette) if self._charts else []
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
        if self._columns and machine.timeline in self._charts:
            generations = self._columns[min(max(x - self._track.start, 0), len(self._columns) - 1)]
            notable = (*machine.timeline.marks, self._shown.first, self._peak[0])
            with self.pane.changing():
                machine.go_to(next((each for each in notable if each in generations), generations[-1]), Change.SCRUB)

    def _absorb(self, chart: PopulationChart, reading: ChartPart | None) -> None:
        """If memory ran short, the graph reads no more, and shows only the generations that were on the screen."""
        if reading is not None:
            chart.absorb(reading)
            self._reading = False

    def _plotted(self, palette: Palette) -> list[Strip]:
        styles, columns, rows, most = palette.bars, self._columns, self.size.height - 1, self._peak[1]
        curves = self._curves(rows, dotted=not palette.shades) if columns and rows > 0 else [[]]
        here = next((column for column, generations in enumerate(columns) if self._shown.now in generations), 0)
        # The middle row is labelled only if half the peak, rounded down, lies within it.
        scale = {rows // 2: most // 2} if rows % 2 and most > 1 and (most % 2 == 0 or most > rows) else {}
        scale |= {0: max(most, 1), rows - 1: 0}
        strips = [self._heading(palette)]
        for row, (own, *others) in enumerate(zip(*curves, strict=True)):
            axis = f"{show_count(scale[row], 7)} ┤" if row in scale else "│"
            line, inks = own, [styles.elapsed] * here + [styles.caption] * (len(own) - here)
            for other in others:
                line = overlaid(own, other)
                inks = [_other_style(palette) if glyph == " " else styles.elapsed for glyph in own]
            line, inks[here] = line[:here] + line[here].replace(" ", "╎") + line[here + 1 :], styles.knob
            runs = groupby(zip(line, inks, strict=True), key=lambda pair: pair[1])
            segments = (Segment("".join(glyph for glyph, _ in run), style) for style, run in runs)
            strips.append(Strip([Segment(axis.rjust(self._track.start), styles.caption), *segments]))
        return [strip.adjust_cell_length(self.size.width, styles.caption) for strip in strips]

    def _heading(self, palette: Palette) -> Strip:
        styles, (when, most) = palette.bars, self._peak
        remark = (
            f"peak {show_count(most)} at generation {show_count(when)}" if self._columns else "play or step to draw it"
        )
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
        words = Strip([*segments, Segment(f"  {remark}", styles.caption)])
        return words.adjust_cell_length(max(self.size.width - close.cell_length, 0), styles.caption) + close

    def _curves(self, rows: int, *, dotted: bool) -> list[list[str]]:
        """The rows of each chart. Each character holds two dots side by side; a `dotted` second curve has one."""
        halves = [
            half
            for each in self._columns
            for half in (each[: (each.stop - each.start + 1) // 2], each[(each.stop - each.start) // 2 :])
        ]
        series = [[chart.highest(half) for half in halves] for chart in self._charts.values()]
        for values in series[1:] if dotted else ():
            values[1::2] = [None] * (len(values) // 2)
        return [line_chart(values, max(self._peak[1], 1), rows) for values in series]


def _other_style(palette: Palette) -> Style:
    return palette.style(Tone.DIFFERENT)


def _read(chart: PopulationChart, end: int, stopped: Callable[[], bool]) -> ChartPart | None:
    return answer_or_none(lambda: chart.read(end, Runner(Budget(seconds=None, stop=stopped))))
