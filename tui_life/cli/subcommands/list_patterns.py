"""`tui-life list`: searches the library."""

import argparse
import shutil
import sys
import textwrap

from tui_life.cli.arguments import Subparsers
from tui_life.cli.messages import tell
from tui_life.cli.patterns import added_collections
from tui_life.errors import UserError
from tui_life.text import printable

_SHORTEST_DESCRIPTION = 20  # characters
_EXAMPLES = """examples:
  tui-life list
  tui-life list glider gun
  tui-life list methuselah"""


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "list",
        description="Search the pattern library. The first column is the name that other commands take.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("words", nargs="*", metavar="WORDS", help="words from a name, a kind or a description")
    parser.add_argument("--all", action="store_true", help="also Golly's patterns, and the collections in the settings")
    parser.set_defaults(handler=_list)


def _list(arguments: argparse.Namespace) -> int:
    from tui_life.library import is_only_near, search

    entries = search(arguments.words, added_collections() if arguments.all else None)
    query = " ".join(arguments.words)
    if not entries:
        raise UserError(f'nothing in the library matches "{query}"')
    if is_only_near(query, entries):
        tell("nothing in the library holds those words, but these names are similar")
    name_width = max(len(entry.file_stem) for entry in entries)
    kind_width = max(len(entry.kind) for entry in entries)
    for entry in entries:
        start = f"{entry.file_stem:{name_width}}  {entry.kind:{kind_width}}  "
        description = " ".join(entry.description.split())
        if sys.stdout.isatty():
            room = max(shutil.get_terminal_size().columns - len(start), _SHORTEST_DESCRIPTION)
            description = textwrap.shorten(description, room, placeholder="...")
        print(printable((start + description).rstrip()))
    return 0
