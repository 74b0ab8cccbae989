"""Pattern files: text in, `Pattern` out, and back.

Each format has a module or a folder with a `scan` function (see `heading`), and a `write` function if it can be saved.
`files` chooses among them.
"""

from tui_life.formats import apgcode, limits
from tui_life.formats.errors import IsRuleFile, PatternError, WouldLose
from tui_life.formats.files.atomic import write_atomically
from tui_life.formats.files.golly import format_for, golly_warning
from tui_life.formats.files.installing import install_rule
from tui_life.formats.files.reading import describe, load, loads
from tui_life.formats.files.replacing import loss_by_replacing
from tui_life.formats.files.suffixes import FORMATS, format_of, looks_openable
from tui_life.formats.files.writing import check_save, dumps, save, to_bytes
from tui_life.formats.pattern import Pattern
from tui_life.formats.rule_files.folders import RuleFolders, own_rule_folder

__all__ = [
    "FORMATS",
    "IsRuleFile",
    "Pattern",
    "PatternError",
    "RuleFolders",
    "WouldLose",
    "apgcode",
    "check_save",
    "describe",
    "dumps",
    "format_for",
    "format_of",
    "golly_warning",
    "install_rule",
    "limits",
    "load",
    "loads",
    "looks_openable",
    "loss_by_replacing",
    "own_rule_folder",
    "save",
    "to_bytes",
    "write_atomically",
]
