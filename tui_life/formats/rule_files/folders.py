"""Where rule files are looked for. A name is only ever compared with the names that a folder lists."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from tui_life.formats.errors import PatternError, blamed_on
from tui_life.formats.lines import decode, tidy
from tui_life.rules import (
    MAX_RULE_FILE_BYTES,
    MissingRuleError,
    Rule,
    RuleError,
    RuleFile,
    check_rule_size,
    is_known_name,
)
from tui_life.text import printable

Folder = str | os.PathLike[str]
Listing = Mapping[str, tuple[str, Callable[[], bytes]]]
"""For each file's name, what to call the file in a message, and how to read it."""

# Before there were .rule files, Golly kept a table or a tree in a file of its own.
_SECTIONS = {".rule": None, ".table": "@TABLE", ".tree": "@TREE"}
_FIRST_LINE = re.compile(r"\s*+@RULE[ \t]++(\S++)")
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\.|$)", re.IGNORECASE)


def own_rule_folder() -> Path:
    """Where installed rules go. It exists once one has been installed."""
    import platformdirs

    return platformdirs.user_data_path("tui-life", appauthor=False) / "rules"


def golly_folders(name: str) -> list[Path]:
    """The folders of that name, such as "Patterns" or "Rules", in the usual places where Golly is installed."""
    import platformdirs

    shared = platformdirs.site_data_dir("golly", appauthor=False, multipath=True).split(os.pathsep)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  (Path's raises if there is no home)
    homes = [home / ".golly", platformdirs.user_data_path("Golly", appauthor=False, roaming=True), *map(Path, shared)]
    for programs in filter(None, ("/Applications", os.environ.get("PROGRAMFILES"), str(home))):
        homes += sorted(Path(programs).glob("[Gg]olly*"), reverse=True)
    return [folder / name for folder in homes if os.path.isdir(folder / name)]  # noqa: PTH112


def file_name_for(name: str) -> str:
    """A plain file name on every system, whatever the rule's name holds."""
    safe = re.sub(r'^\.|[%<>:"/\\|?*\0-\x1f]', lambda odd: quote(odd[0], safe="").replace(".", "%2E"), name)
    return (f"%{ord(safe[0]):X}{safe[1:]}" if _WINDOWS_DEVICE.match(safe) else safe) + ".rule"


def is_text_of(rule: Rule, text: str) -> bool:
    """Whether the rule was read from this text. It may since have taken names and colours from a shared file."""
    whole, text = rule.file_text or "", text.strip()
    return whole.startswith(text) and whole[len(text) :].lstrip().partition("\n")[0].strip() in (
        "",
        "@NAMES",
        "@COLORS",
    )


def read_rule_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_RULE_FILE_BYTES + 1)


class RuleFolders:
    """Looks in `first`, then in the given folders, the user's own rule folder and an installed Golly."""

    def __init__(self, folders: Iterable[Folder] = (), first: Listing | None = None) -> None:
        self._folders = list(map(Path, folders))
        self._first = first or {}
        self._parsed: dict[str, RuleFile] = {}  # building a large table takes a while, and pickers ask at every key

    def rule(self, text: str, known: Rule | None = None) -> Rule:
        """The rule in any spelling or by any name. The file of `known` comes before all others. Raises RuleError."""
        by_name = {known.family.name.casefold(): known.family} if known and isinstance(known.family, RuleFile) else {}
        try:
            return Rule.parse(text, lambda name: by_name.get(name.casefold()) or self.find(name))
        except MissingRuleError as error:
            advice = f"put {printable(file_name_for(error.name[:100]))} beside the pattern or in {own_rule_folder()}"
            error.args = (f"{error} If not, {advice}" if error.suggestion else f"{error}; {advice}",)
            raise

    def find(self, name: str) -> RuleFile | None:
        """Raises RuleError if the file of that name is broken."""
        found = self.text_of(name)
        if found is None:
            return None
        text, source, first_line = found
        if text not in self._parsed:
            self._parsed[text] = RuleFile.parse(text, source, first_line)
        return self._parsed[text]

    def text_of(self, name: str) -> tuple[str, str, int] | None:
        """The text of the rule file, what to call the file, and the number of the text's first line in it."""
        # Golly has its own WireWorld. Having Golly installed must not change what a built-in name means.
        for listing in self._listings(with_golly=not is_known_name(name)):
            files = [file for file in listing if _rule_name(file).casefold() == name.casefold()]
            if files:
                file = min(files, key=lambda file: (_rule_name(file) != name, _suffix(file)))
                return _text_in(file, *listing[file])
        return None

    def has(self, rule: Rule) -> bool:
        """Whether the name of a rule from a file leads to that same file."""
        with suppress(RuleError):
            found = self.text_of(str(rule.family))
            return found is not None and is_text_of(rule, found[0])
        return False

    def names(self) -> list[str]:
        """The names of all rule files that can be found, in order. None of them is opened."""
        found = {_rule_name(file) for listing in self._listings(with_golly=True) for file in listing}
        usable = (name for name in found if name.isprintable() and ":" not in name and not name.endswith("-shared"))
        return sorted(usable, key=str.casefold)

    def _listings(self, *, with_golly: bool) -> Iterator[Listing]:
        yield {file: how for file, how in self._first.items() if _suffix(file) in _SECTIONS}
        yield from map(_listing, self._folders)
        yield _listing(own_rule_folder())
        yield from map(_listing, golly_folders("Rules") if with_golly else ())


def old_rule_file(path: Path) -> Rule | None:
    """The rule in a .table or .tree file, which has no name but the file's. It is None for any other file."""
    if not _SECTIONS.get(_suffix(path.name)):
        return None
    return Rule(RuleFile.parse(*_text_in(path.name, str(path), partial(read_rule_bytes, path))))


def _text_in(file_name: str, source: str, read: Callable[[], bytes]) -> tuple[str, str, int]:
    try:
        with blamed_on(source):
            data = read()
            check_rule_size(len(data), source)  # once it is tidied, a file that was read only in part might pass
            text = tidy(decode(data))
    except PatternError as error:
        raise RuleError(str(error)) from error
    name = _rule_name(file_name)
    if section := _SECTIONS[_suffix(file_name)]:
        return f"@RULE {name}\n{section}\n{text}", source, -1  # so that the file's own first line is line 1
    # As in Golly the file's name counts, or a saved pattern would not find its rule again.
    if (first := _FIRST_LINE.match(text)) and " " not in name:
        text = text[: first.start(1)] + name + text[first.end() :]
    return text, source, 1


def _listing(folder: Path) -> Listing:
    try:
        with os.scandir(folder) as items:
            files = [item for item in items if _suffix(item.name) in _SECTIONS and item.name[0] != "."]
    except (OSError, ValueError):
        return {}
    paths = (Path(item.path) for item in files if os.path.isfile(item.path))  # noqa: PTH113
    return {path.name: (str(path), partial(read_rule_bytes, path)) for path in paths}


def _suffix(file_name: str) -> str:
    return file_name[file_name.rfind(".") :].lower()


def _rule_name(file_name: str) -> str:
    return unquote(file_name.rpartition(".")[0])
