"""`tui-life identify`: says what each pattern is."""

from __future__ import annotations

import json
from argparse import Namespace
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from tui_life.cli.arguments import Subparsers, add_reports, add_rule, positive_count
from tui_life.cli.exits import FAILED
from tui_life.cli.messages import tell
from tui_life.cli.naming import Naming
from tui_life.cli.patterns import PATTERN_HELP, open_pattern
from tui_life.cli.progress import Progress
from tui_life.cli.subcommands.ranking import Ranking, facts_of, files_in
from tui_life.errors import UserError
from tui_life.formats import PatternError
from tui_life.text import printable

if TYPE_CHECKING:
    from tui_life.analysis import Identity
    from tui_life.analysis.objects.species import Tally
    from tui_life.engine import World

_EXAMPLES = """examples:
  tui-life identify glider acorn gosper-glider-gun
  tui-life identify --json *.rle
  tui-life identify homework/ --csv
  tui-life soup --size 16x16 --seed 7 | tui-life identify -"""


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "identify",
        description="Say what a pattern is. "
        "Run each pattern until it is proved to repeat, grow steadily, settle or die.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("patterns", nargs="+", metavar="PATTERN", help=f"{PATTERN_HELP}; or a folder of files")
    add_rule(parser)
    parser.add_argument("-g", "--generations", type=positive_count, metavar="N", help="give up after N generations")
    parser.add_argument("--seconds", type=positive_count, metavar="S", help="give up after S seconds (default 30)")
    add_reports(parser, "print one line of JSON for each pattern")
    parser.set_defaults(handler=_identify)


def _identify(arguments: Namespace) -> int:
    folders = {text: files_in(text) for text in arguments.patterns}
    sources = [source for text in arguments.patterns for source in folders[text] or [text]]
    ranking = Ranking() if arguments.csv else None
    try:
        return _identify_each(sources, arguments, ranking)
    finally:
        if ranking:  # after Ctrl+C too, as far as it got
            ranking.print(by_rank=any(folders.values()))


def _identify_each(sources: list[str], arguments: Namespace, ranking: Ranking | None) -> int:
    from tui_life.analysis import Budget, identify

    is_limited = arguments.generations or arguments.seconds
    budget = Budget(arguments.generations, arguments.seconds) if is_limited else Budget()
    status, names = 0, Naming()
    for source in sources:
        try:
            pattern = open_pattern(source, arguments.rule, arguments.rules)
            world = pattern.world
            with Progress("Identifying") as bar:
                found = identify(world, replace(budget, progress=bar.update))
            found = names.of_identity(found, world)
        except (UserError, MemoryError) as error:  # one bad file among many should not hide the rest
            cause = str(error) if isinstance(error, PatternError) else f"{source}: {str(error) or 'out of memory'}"
            tell(cause)
            if ranking:
                ranking.add_failure(source, "unreadable" if isinstance(error, PatternError) else "unknown", cause)
            status = FAILED
            continue
        if ranking:
            ranking.add(source, pattern, found)
        elif arguments.json:
            print(_as_json(source, world, found), flush=True)
        else:
            print(f"{printable(source)}: {found.verdict}")
            for label, text in [("name", found.name), *found.details()]:
                if text:
                    print(f"  {label:<14}{text}", flush=True)
    return status


def _as_json(source: str, world: World, found: Identity) -> str:
    def listed(counts: Tally) -> list[dict[str, Any]]:
        return [{"apgcode": species.apgcode, "name": species.name, "count": count} for species, count in counts]

    nested: dict[str, Any] = {"populations": found.populations, "bounds": found.bounds and asdict(found.bounds)}
    nested |= {"emits": listed(found.emits), "objects": listed(found.objects)}
    return json.dumps(facts_of(source, world, found) | nested)
