"""`tui-life rules`: lists the rule files that can be found, or installs some. `--rule` looks in the same places."""

import argparse
import os
from contextlib import suppress
from pathlib import Path

from tui_life.cli.arguments import Subparsers
from tui_life.cli.messages import tell
from tui_life.cli.patterns import STANDARD, read_standard_input
from tui_life.formats import IsRuleFile, PatternError, RuleFolders, WouldLose, install_rule, load, loads
from tui_life.rules import MissingRuleError, Rule

_EXAMPLES = """examples:
  tui-life rules
  tui-life rules Langtons-Loops.rule
  tui-life rules --rules my-rules"""


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "rules", description="List the rule files that can be found, or install some.", epilog=_EXAMPLES
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="a rule file, a pattern that carries one, or -")
    parser.add_argument("--force", action="store_true", help="replace an installed rule of the same name")
    parser.set_defaults(handler=_rules)


def _rules(arguments: argparse.Namespace) -> int:
    if not arguments.files:
        for name in RuleFolders(arguments.rules).names():
            print(name)
    rules = [_rule_in(file, arguments.rules) for file in arguments.files]  # all are read before any is installed
    for rule in rules:
        try:
            path = install_rule(rule, force=arguments.force)
        except WouldLose as error:
            raise PatternError(f"holds {error.left_out}; --force replaces it", error.source) from None
        tell(f"installed {rule.family} as {path}")
    return 0


def _rule_in(file: str, folders: list[Path]) -> Rule:
    """The rule of a rule file, or of a pattern."""
    try:
        if file == STANDARD:
            return loads(read_standard_input(), "standard input", folders).world.rule
        return load(file, folders).world.rule
    except IsRuleFile as error:
        return error.rule


def rule_named(text: str, patterns: list[str], folders: list[Path]) -> Rule:
    """The rule that `--rule` gives: in any spelling, by name, or as the path of its file, perhaps with a grid."""
    path, suffix, grid = text.rpartition(".rule")
    if suffix and (not grid or grid.startswith(":")):
        rule = _rule_in(os.path.expanduser(path + suffix), folders)  # noqa: PTH111
        return RuleFolders(folders).rule(f"{rule.family}{grid}", rule)
    files = [Path(pattern) for pattern in patterns if os.path.isfile(pattern)]  # noqa: PTH113
    finder = RuleFolders([*(file.parent for file in files), *folders])
    try:
        return finder.rule(text)
    except MissingRuleError:
        for file in files:  # it may be the rule that the pattern carries, on another grid
            with suppress(PatternError):
                return finder.rule(text, load(file, folders).world.rule)
        raise
