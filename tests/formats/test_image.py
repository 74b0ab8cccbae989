import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tests.formats.samples import GLIDER, boards, cells, damaged, outcome, refusal, shape
from tui_life import World, loads
from tui_life.formats.image import image_file


def painted(format, paper="white", inks=("black",), margin=2, mode="RGB", **options):
    image = Image.new(mode, (3 + 2 * margin,) * 2, paper)
    for number, (x, y) in enumerate(sorted(GLIDER)):
        image.paste(inks[number % len(inks)], (x + margin, y + margin, x + margin + 1, y + margin + 1))
    return saved(image, format, **options)


@pytest.mark.parametrize("format", ["png", "gif", "bmp", "ppm", "tiff", "jpeg"])
@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("black", "white"), ("navy", "yellow")])
def test_what_differs_from_the_background_is_live(format, paper, ink):
    pattern = loads(painted(format, paper, [ink]))
    assert (shape(pattern.world), pattern.left_out) == (GLIDER, "")


def test_with_no_margin_white_or_transparent_is_dead():
    assert cells(painted("png", margin=0)) == GLIDER
    assert cells(painted("png", (9, 9, 9, 0), ["white"], margin=0, mode="RGBA")) == GLIDER


def test_a_bitmap_in_text_can_be_pasted():
    assert cells("P1\n# a ring\n3 3\n1 1 1\n1 0 1\n1 1 1") == {(x, y) for x in range(3) for y in range(3)} - {(1, 1)}


def test_colours_and_frames_are_left_out():
    data = painted("gif", inks=["red", "blue"], save_all=True, append_images=[Image.new("RGB", (7, 7))])
    assert loads(data).left_out == "its colours and 1 more frame"


def test_a_damaged_image_is_refused():
    assert "damaged or cut short" in refusal(painted("png")[:50])


def in_squares(live, side, margin, lines, paper="white", ink="black"):
    """A board of 6 x 6 cells as a paint program would draw it, perhaps on a grid of that colour."""
    image, end = Image.new("RGB", (6 * side + 2 * margin + bool(lines),) * 2, paper), margin + 6 * side
    for x, y in live:
        image.paste(ink, (margin + x * side, margin + y * side, margin + (x + 1) * side, margin + (y + 1) * side))
    for at in range(margin, end + 1, side) if lines else ():
        ImageDraw.Draw(image).line([(at, margin), (at, end)], lines)
        ImageDraw.Draw(image).line([(margin, at), (end, at)], lines)
    return image


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@given(
    boards(),
    st.sampled_from(["png", "gif", "bmp", "ppm", "tiff", "webp"]),
    st.sampled_from([("white", "black"), ("black", "lime"), ("#fafaf9", "#0a0a80")]),
)
def test_any_cells_in_any_format_and_colours(live, format, colours):
    data = saved(in_squares(live, 1, 1, None, *colours), format, lossless=True)
    assert cells(data) == {(x + 1, y + 1) for x, y in live}


@given(boards(4, 0), st.integers(6, 30), st.integers(0, 45), st.sampled_from([None, "silver", "black"]))
def test_a_cell_may_be_drawn_as_a_square_of_any_size(inner, side, margin, lines):
    live = {(x + 1, y + 1) for x, y in inner - {(0, 1)}} | {(1, 1), (1, 3)}  # these two show the size of a square
    pattern = loads(saved(in_squares(live, side, margin + side * (not lines), lines), "png"))
    assert shape(pattern.world) == shape(World(live))
    assert f"each square of {side} x {side} pixels is a cell" in pattern.notes[0]


@pytest.mark.parametrize(
    "live",
    [
        {(x, y) for x in range(40) for y in range(40) if x % 4 < 2 and y % 4 < 2},
        {(x, y) for x in range(20) for y in range(20)},
        {(x + far, y + far) for x, y in GLIDER for far in (0, 30, 60)},
        {(5, 5)},
    ],
)
@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("black", "white")])
def test_real_cells_are_not_taken_for_squares(live, paper, ink):
    image = Image.new("RGB", (90, 90), paper)
    ImageDraw.Draw(image).point([(x + 2, y + 2) for x, y in live], ink)
    assert cells(saved(image, "png")) == {(x + 2, y + 2) for x, y in live}


def test_a_frame_is_not_taken_for_the_background():
    image = Image.new("RGB", (30, 30), "silver")
    image.paste(Image.open(io.BytesIO(painted("png", margin=12))), (1, 1))
    assert (5, 5) not in cells(saved(image, "png"))


@pytest.mark.parametrize(
    ("format", "options"),
    [
        *((format, {}) for format in ("png", "gif", "bmp", "ppm", "tiff", "webp", "jpeg")),
        *(
            (format, {"save_all": True, "append_images": [Image.new("RGB", (7, 7))]})
            for format in ("png", "gif", "tiff")
        ),
    ],
)
def test_a_damaged_image_gives_a_pattern_or_one_line(format, options, capfd, monkeypatch):
    monkeypatch.setattr(image_file, "MAX_PIXELS", 10_000)  # a damaged size would else cost a second
    chance, whole = random.Random(1), painted(format, **options)
    assert {outcome(damaged(whole, chance)) is None for _ in range(200)} == {True, False}
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("format", ["jpeg", "webp"])
@pytest.mark.parametrize("lines", [None, "silver", "gray", "#707070", "black"])
@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("white", "red"), ("black", "lime")])
def test_squares_are_found_in_a_format_that_blurs_them(format, lines, paper, ink):
    image = in_squares({(x + 1, y + 2) for x, y in GLIDER}, 21, 9, lines, paper, ink)
    assert shape(loads(saved(image, format)).world) == GLIDER


def test_a_background_of_no_plain_colour_is_not_given_as_a_code():
    assert loads(painted("png", "#131519", ["lime"])).notes[0].endswith("those like the background were taken for dead")
