import pytest

from tui_life.ui.terminal.ascii import to_ascii


@pytest.mark.parametrize(
    ("text", "stand_in"),
    [
        ("▶ Play │ Gen 4…", "> Play | Gen 4."),
        ("╭─╮▛", "+-+#"),
        ("⠀⠁⠃⣿", " .:#"),
        ("Möbius", "Mobius"),
        ("生命", "????"),  # each is two columns wide
    ],
)
def test_each_character_gets_a_stand_in_as_wide_as_itself(text, stand_in):
    assert to_ascii(text) == stand_in
