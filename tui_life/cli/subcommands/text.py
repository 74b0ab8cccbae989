"""`tui-life text`: writes words as cells."""

from argparse import Namespace

from tui_life.cli.arguments import Subparsers, add_rule
from tui_life.cli.patterns import add_output, check_output, put_out

_EXAMPLES = """examples:
  tui-life text Zoë --format text
  tui-life text Ada Lovelace | tui-life -
  tui-life text Ada | tui-life render - -o ada.gif"""


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("text", description="Write words as a pattern.", epilog=_EXAMPLES)
    parser.add_argument("words", nargs="+", metavar="WORDS", help="Latin letters, with any accents, digits and signs")
    add_rule(parser)
    add_output(parser)
    parser.set_defaults(handler=_text)


def _text(arguments: Namespace) -> int:
    from tui_life.library.lettering import lettering

    pattern = lettering(" ".join(arguments.words))
    if arguments.rule:
        pattern = pattern.under(arguments.rule)
    check_output(pattern, arguments)
    put_out(pattern, arguments)
    return 0
