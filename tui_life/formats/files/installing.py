"""Puts a rule file where every pattern finds it."""

from pathlib import Path

from tui_life.formats.errors import PatternError, WouldLose, blamed_on
from tui_life.formats.files.atomic import write_atomically
from tui_life.formats.lines import decode, tidy
from tui_life.formats.rule_files.folders import file_name_for, own_rule_folder, read_rule_bytes
from tui_life.rules import Rule, RuleFile
from tui_life.text import quoted


def install_rule(rule: Rule, *, force: bool = False) -> Path:
    """Writes the rule's file to the user's rule folder. Raises `WouldLose` if another of that name is there."""
    file = rule.family
    if not isinstance(file, RuleFile):
        raise PatternError(f"{rule} needs no rule file")
    path = own_rule_folder() / file_name_for(file.name)
    with blamed_on(str(path)):
        if path.is_file() and not force:
            installed = tidy(decode(read_rule_bytes(path)))
            if installed.strip() != file.text.strip():
                raise WouldLose(f"another rule called {quoted(file.name, 100)}")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, file.text.encode())
    return path
