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
    if not entries:
        raise UserError(f'nothing in the library matches "{" ".join(arguments.words)}"')
    if is_only_near(" ".join(arguments.words), entries):
        tell("nothing in the library holds those words, but these names are similar")
    names = [entry.file_stem for entry in entries]
    name_width, kind_width = max(map(len, names)), max(len(entry.kind) for entry in entries)
    room = shutil.get_terminal_size().columns - name_width - kind_width - 4
    for name, entry in zip(names, entries, strict=True):
        description = " ".join(entry.description.split())
        if sys.stdout.isatty():
            description = textwrap.shorten(description, max(room, 20), placeholder="...")
        print(printable(f"{name:{name_width}}  {entry.kind:{kind_width}}  {description}".rstrip()))
    return 0
