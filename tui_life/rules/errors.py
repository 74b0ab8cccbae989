"""The errors for a rule or grid that cannot be read."""

from tui_life.errors import UserError
from tui_life.text import quoted


class RuleError(UserError):
    """`position` is the index of the mistake in the text, where one character is to blame."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class MissingRuleError(RuleError):
    """The text is no notation, and neither a rule file nor a built-in rule has that name."""

    def __init__(self, name: str, suggestion: str | None = None) -> None:
        message = f"no rule is called {quoted(name, 100)}"
        if suggestion:
            message += f"; did you mean {suggestion}?"
        super().__init__(message)
        self.name = name
        self.suggestion = suggestion


def mistake(text: str, position: int, cause: str) -> RuleError:
    return RuleError(f"rule {quoted(text, 100)}, character {position + 1}: {cause}", position)
