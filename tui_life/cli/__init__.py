"""The `tui-life` command. Until `main` runs, Ctrl+C prints a traceback, so this module imports nothing before that."""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Sequence


def main(argv: "Sequence[str] | None" = None) -> int:
    try:
        from tui_life.cli import garbage
        from tui_life.cli.exits import leaving_at_once_on_ctrl_c

        garbage.collect_seldom()
        with leaving_at_once_on_ctrl_c():  # the imports are most of a small job's time
            from tui_life.cli.commands import run_command_line

        return run_command_line(argv)
    except KeyboardInterrupt:
        return 130  # `exits.INTERRUPTED`, which may not have been imported yet
