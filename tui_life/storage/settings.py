"""The settings file: TOML that people edit, and that the app updates without disturbing what they wrote."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from tui_life.errors import UserError
from tui_life.formats import write_atomically
from tui_life.storage.toml_text import TomlError, parse_toml
from tui_life.text import near_matches, printable

VERSION = 1
GRAPHICS = ("auto", "text", "kitty", "sixel")

_TEMPLATE = f"""\
# Settings for tui-life. Edit freely: your comments are kept.
#
#   theme = "nord"
#   colouring = "age"
#   graphics = "text"
#   collections = ["~/life/patterns", "~/Downloads/all.zip"]
#
# To move a command to other keys, add this at the end:
#
#   [keys]
#   library = ["/", "ctrl+l"]

version = {VERSION}
"""

_NAMES = ("version", "theme", "colouring", "graphics", "collections", "keys")
_NAMED_KEYS = "space|enter|tab|backspace|delete|insert|escape|home|end|pageup|pagedown|up|down|left|right|f1?[0-9]"
_KEY = re.compile(rf"((ctrl|shift|alt)\+)*({_NAMED_KEYS}|\S)")
_ARRIVES_AS = {"ctrl+i": "Tab", "ctrl+m": "Enter", "ctrl+h": "Backspace"}


class SettingsError(UserError):
    """The settings cannot be read or written. The message is one line."""


@dataclass(frozen=True)
class Settings:
    theme: str | None = None
    colouring: str | None = None
    collections: tuple[Path, ...] = ()
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each command moved by the user, all the keys it now has."""
    graphics: str | None = None
    problems: tuple[str, ...] = ()
    """A line for each mistake in the file. A setting with a mistake keeps its default."""


class SettingsFile:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_config_path("tui-life", appauthor=False) / "settings.toml"
        self._reported: set[str] = set()

    def read(
        self,
        themes: Collection[str] | None = None,
        colourings: Collection[str] | None = None,
        commands: Collection[str] | None = None,
    ) -> Settings:
        """The settings, checked against the names given. Never raises: see `Settings.problems`."""
        try:
            text, table = self._parsed()
        except SettingsError as error:
            return Settings(problems=(f"{error}; using the default settings",))
        check = _Check(self.path, text, table)
        for name in table:
            check.among((name,), "setting", name, _NAMES)
        return Settings(
            theme=check.choice("theme", themes),
            colouring=check.choice("colouring", colourings),
            graphics=check.choice("graphics", GRAPHICS),
            collections=tuple(map(self._located, check.strings(("collections",), '["~/life", "all.zip"]') or ())),
            keys=dict(check.keys(commands)),
            problems=tuple(check.problems),
        )

    def write(
        self,
        *,
        theme: str | None = None,
        colouring: str | None = None,
        graphics: str | None = None,
        collections: Sequence[Path] | None = None,
    ) -> None:
        """Store the settings given. Raises SettingsError, but only the first time for each cause."""
        changes: dict[str, object] = {"theme": theme, "colouring": colouring, "graphics": graphics}
        try:
            # Read afresh: the user, or another running copy, may have changed the file.
            text, table = self._parsed()
            if collections is not None:
                as_typed = {self._located(typed): typed for typed in _as_strings(table.get("collections")) or ()}
                changes["collections"] = [as_typed.get(path, str(path)) for path in collections]
            changes = {name: value for name, value in changes.items() if value not in (None, table.get(name))}
            if changes:
                self._rewrite(text, changes)
        except SettingsError as error:
            if str(error) not in self._reported:
                self._reported.add(str(error))
                raise SettingsError(f"{error}; this change lasts until you quit") from error

    def _parsed(self) -> tuple[str, dict[str, Any]]:
        try:
            text, table = parse_toml(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            text, table = parse_toml(_TEMPLATE.encode())
        except OSError as error:
            raise SettingsError(_at(self.path, None, f"cannot be read: {error.strerror}")) from error
        except TomlError as error:
            raise SettingsError(_at(self.path, error.line, str(error))) from error
        if (version := table.get("version", VERSION)) != VERSION:
            cause = f"version {version!r} is not one this release reads; it reads version = {VERSION}"
            raise SettingsError(_at(self.path, _line_of(text, ("version",)), cause))
        return text, table

    def _rewrite(self, text: str, changes: Mapping[str, object]) -> None:
        import tomlkit.exceptions  # keeps comments and layout, but is too slow an import for start-up

        try:
            document = tomlkit.parse(text)
        except (tomlkit.exceptions.TOMLKitError, RecursionError) as error:  # it allows less nesting than tomllib
            raise SettingsError(_at(self.path, None, "cannot be rewritten without changing what it holds")) from error
        document.update({"version": VERSION, **changes})
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, tomlkit.dumps(document).encode())
        except (OSError, UnicodeEncodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise SettingsError(_at(self.path, None, f"cannot be written: {cause}")) from error

    def _located(self, typed: str) -> Path:
        return self.path.parent / os.path.expanduser(typed)  # noqa: PTH111  (Path's raises for an unknown user)


@dataclass
class _Check:
    """Takes values out of a parsed file, noting the line of each one that will not do."""

    path: Path
    text: str
    table: dict[str, Any]
    problems: list[str] = field(default_factory=list)

    def choice(self, name: str, known: Collection[str] | None) -> str | None:
        value = self.table.get(name)
        if isinstance(value, str):
            value = next((choice for choice in known or () if choice.casefold() == value.casefold()), value)
            return str(value) if self.among((name,), name, value, known) else None
        if value is not None:
            self._note((name,), f"{name} must be a name in quotes")
        return None

    def strings(self, where: tuple[str, ...], example: str) -> list[str] | None:
        value = _value_at(self.table, where)
        strings = _as_strings(value)
        if strings is None and value is not None:
            self._note(where, f"{where[-1]} must be a list such as {example}")
        return strings

    def keys(self, commands: Collection[str] | None) -> Iterator[tuple[str, tuple[str, ...]]]:
        section = self.table.get("keys", {})
        if not isinstance(section, dict):
            self._note(("keys",), "keys must be a section, headed [keys]")
            return
        owners: dict[str, str] = {}
        for command in section:
            where = ("keys", command)
            if command in _NAMES and command not in (commands or ()):
                self._note(where, f"{command} must stand above [keys]")
                continue
            typed = self.strings(where, '["x", "ctrl+k"]') if self.among(where, "command", command, commands) else None
            if typed is None:
                continue
            keys = tuple(map(_spelled, typed))
            if wrong := [key for key in keys if not _KEY.fullmatch(key)]:
                self._note(where, f'"{wrong[0]}" is not a key; write keys like "x", "/", "pageup" or "ctrl+k"')
            elif lost := [key for key in keys if key in _ARRIVES_AS]:
                self._note(where, f'a terminal sends "{lost[0]}" as {_ARRIVES_AS[lost[0]]}; choose another key')
            elif taken := [key for key in keys if key in owners]:
                self._note(where, f'"{taken[0]}" is already given to {owners[taken[0]]}')
            else:
                owners.update(dict.fromkeys(keys, str(command)))
                yield command, keys

    def among(self, where: tuple[str, ...], what: str, name: str, known: Collection[str] | None) -> bool:
        if known is None or name in known:
            return True
        names = list(known)
        near = near_matches(name, names)
        advice = f'did you mean "{names[near[0]]}"?' if near else f"there are {', '.join(names[:6])}"
        self._note(where, f'no {what} is called "{name}"; {advice}{"..." if not near and len(known) > 6 else ""}')
        return False

    def _note(self, where: tuple[str, ...], cause: str) -> None:
        self.problems.append(_at(self.path, _line_of(self.text, where), cause))


def _spelled(key: str) -> str:
    """A key as the terminal names it. Case tells `x` from `X`, but not "Ctrl+K" from "ctrl+k"."""
    return "space" if key == " " else key if len(key) == 1 else key.replace(" ", "").lower()


def _as_strings(value: object) -> list[str] | None:
    """The value as a list of strings, if it is one. A lone string counts as a list of one."""
    values: list[Any] = value if isinstance(value, list) else [value]
    return values if all(isinstance(item, str) and item and "\0" not in item for item in values) else None


def _value_at(table: object, where: tuple[str, ...]) -> object:
    for name in where:
        table = table.get(name) if isinstance(table, dict) else None
    return table


def _line_of(text: str, where: tuple[str, ...]) -> int | None:
    """The line on which a setting starts: the one after the longest beginning of the file that parses without it."""
    lines = text.split("\n")
    without = 0
    for count in range(1, len(lines) + 1):
        try:
            table = tomllib.loads("\n".join(lines[:count]))
        except (tomllib.TOMLDecodeError, RecursionError):
            continue
        if _value_at(table, where) is not None:
            return without + 1
        without = count
    return None


def _at(path: Path, line: int | None, cause: str) -> str:
    return printable(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")
