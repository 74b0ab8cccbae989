"""From the other end: a board is drawn in some way and must come back, and what is no board must be refused."""

import io
import json
import random
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from tests.formats.samples import GLIDER, cells, outcome, refusal, shape
from tui_life import World, loads


@st.composite
def bordered_boards(draw):
    """The width, height and live cells of a board whose edge is dead. A glider in it shows the size of a cell."""
    width, height = draw(st.integers(5, 14)), draw(st.integers(5, 10))
    others = draw(st.sets(st.tuples(st.integers(1, width - 2), st.integers(1, height - 2)), max_size=width))
    return width, height, others | {(x + 1, y + 1) for x, y in GLIDER}


ANY_SYMBOLS = "OXox*#@+=%&?^/<>ADLpqZ12789■●█é中🟩"
SYMBOLS = st.one_of(
    st.tuples(st.sampled_from(".-_~0·□ "), st.sampled_from(ANY_SYMBOLS)),
    st.lists(st.sampled_from(ANY_SYMBOLS), min_size=2, max_size=2, unique=True),
    st.sampled_from([("false", "true"), ("dead", "alive"), ("0", "255"), ("0.0", "1.0"), ("0E+00", "1E+00")]),
)
TITLES = ["", "Soup\n", "My first board, by me\n", "Generation 100:\n", "# From the course\n", "Week 3\nHomework\n\n"]
SIZES = ["", "{0} {1}\n", "{1} {0}\n", "{0}\n{1}\n", "{0}x{1}\n", "{1},{0}\n", "width={0} height={1}\n"]


@given(
    bordered_boards(),
    SYMBOLS,
    st.sampled_from(["", " ", ",", ", ", ";", "\t", "|"]),
    st.sampled_from(TITLES),
    st.sampled_from(SIZES),
)
def test_a_board_in_any_two_symbols_comes_back(board, symbols, between, title, size):
    width, height, live = board
    assume(between or len(symbols[1]) == 1)
    assume(not (size and symbols[0] != "0" and any(map(str.isdigit, symbols))))  # the size could be a row of them
    rows = [between.join(symbols[(x, y) in live] for x in range(width)) for y in range(height)]
    assert shape(loads(title + size.format(width, height) + "\n".join(rows)).world) == shape(World(live))


@given(
    bordered_boards(),
    st.sampled_from(["{} {}", "{},{}", "{}; {}", "({}, {})", "{:.0E},{:.0E}", "{:.3e} {:.3e}"]),
    st.sampled_from(TITLES),
    st.sampled_from(["", "20\n20\n", "20 x 20\n", "20 20\n"]),
)
def test_a_list_of_its_cells_comes_back(board, form, title, size):
    live = {(x, y) for x, y in board[2] if x < 10}
    assert cells(title + size + "\n".join(form.format(*cell) for cell in sorted(live))) == live


def drawn(board, pitch, line=0, margin=0, colours=("white", "black", "silver"), tinted=()):
    width, height, live = board
    paper, ink, lines = colours

    def at(cell):
        return margin + round(cell * pitch)

    image = Image.new("RGB", (at(width) + line + margin, at(height) + line + margin), paper)
    image.paste(lines, (at(0), at(0), at(width) + line, at(height) + line))
    for x, y in product(range(width), range(height)):
        colour = ink if (x, y) in live else "#c0dcff" if (x, y) in tinted else paper
        image.paste(colour, (at(x) + line, at(y) + line, at(x + 1), at(y + 1)))
    return image


def png(image):
    image.save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()


COLOURS = [
    ("white", "black", "silver"),
    ("white", "black", "black"),
    ("black", "lime", "gray"),
    ("gray", "yellow", "silver"),
]


@given(
    bordered_boards(),
    st.integers(2, 50) | st.floats(3, 50),
    st.just(0) | st.floats(0, 0.4),
    st.just(0) | st.integers(0, 40),
    st.sampled_from(COLOURS),
)
def test_a_board_at_any_pitch_and_line_width_comes_back(board, pitch, line_share, margin, colours):
    assume(shape(World(board[2])) != set(product(range(3), repeat=2)))  # one solid square shows no pitch
    line = int((int(pitch) - 1) * line_share)
    pattern = loads(png(drawn(board, pitch, line, margin, colours)))
    assert shape(pattern.world) == shape(World(board[2]))


WORDS = "the cell Life of a is born dies on no yes Bob do 1 10 2024 x y *** -- ... #3 (see below), it. O 50% B3"


def prose(chance):
    lines = [" ".join(chance.choices(WORDS.split(), k=chance.randint(5, 12))) for _ in range(chance.randint(3, 12))]
    for _ in range(chance.randrange(3)):
        lines.insert(
            chance.randrange(len(lines)), chance.choice(["\n***", "\n-----", "\n...", "\n1", "\n#", ""]) + "\nAnd"
        )
    return "\n".join(lines)


def log(chance):
    forms = ["2031-05-{0:02} 10:{1:02} INFO step {0}", "[{0}.{1}] {0} {1} done", "gen {0} pop {1}", "{0} {1} {0} ok"]
    form = chance.choice(forms)
    return "\n".join(form.format(number, chance.randrange(60)) for number in range(chance.randint(2, 20)))


def table(chance):
    """Measurements, with or without names; answers of 0 and 1 under names; or a series."""
    width, between = chance.randint(2, 6), chance.choice(",;\t")
    names = chance.sample(["age", "score", "passed", "year", "count", "paid"], width)
    least, most, is_named = chance.choice([(0, 1, True), (0, 9, True), (-(10**6), 10**6, False)])
    rows = [[chance.randint(least, most) for _ in names] for _ in range(chance.randint(8, 20))]
    if chance.random() < 0.2:
        rows, is_named = [[number, 100 + number**2] for number in range(len(rows))], False
    return "\n".join(between.join(map(str, row)) for row in [names] * is_named + rows)


@given(st.sampled_from([prose, log, table]), st.integers(0, 2**32))
def test_prose_logs_and_other_tables_are_refused(kind, seed):
    assert outcome(kind(random.Random(seed))) is None


FLAT = "id," + ",".join(f"cell_{number}" for number in range(9)) + "\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@VERSION v5\n@MD5 0\n@ROOT k_a\n@RULE b3s23\n\n@CENSUS TABLE\nxs4_33 7", "is a log of apgsearch"),
        ("3D version=1 size=30 pos=1,1,1\nx=2 y=1 z=1 rule=3D5..7/6\n2o!", "is a three-dimensional pattern"),
        (">3 1//-2 5/>xp2_7", "is a synthesis from Shinjuku's database"),
        ("xs4_33>/4 0//@0f0 0>xs5_253", "is a synthesis from Shinjuku's database"),
        ('<?xml version="1.0"?>\n<svg></svg>', "is an SVG drawing"),
        (FLAT + "1,0,1,0,0,0,1,1,1,1", 'is a table with the columns "id", "cell_0" and more'),
        (FLAT + "\n".join(f"{id},0,1,0,0,0,1,1,1,1" for id in range(4)), 'the columns "id", "cell_0" and more'),
        ("generation,population\n0,5\n1,6\n2,7", 'the columns "generation", "population"'),
        ("x,y\n1E+00,2E+00\n1.5E+00,3E+00", 'line 3: "1.5E+00" is not a whole number'),
        ("O X O\nO O X\nX X X", 'either "O" or "X" could be the live cells'),
        ("*   *\n*   *\n*   *", "could be spacing or dead cells"),
        ("100\n0100\n0010\n1110", 'line 1: "100" is not a row of cells like the others'),
        ("010\n001\n111\n\n000\n111\n000\n000", "could be spacing, or part two boards"),
        ("# settings\n#\n# none yet\n#\nsize=2", "is not the start of a pattern"),
        ("....\n----------\nRan 4 tests", "is not the start of a pattern"),
        ("# Licence\n#\n#-------\n# Free to use\n#\nsize=2", "is not the start of a pattern"),
        ("Sponsors\n--------\n\n+---+------+\n| a | Bob |\n+---+------+", "is not the start of a pattern"),
        ("2019,5\n2020,6\n2021,5\n2022,7", "the points of a graph"),
        ('{"data": [[2019, 5], [2020, 6], [2021, 5], [2022, 7]]}', "the points of a graph"),
        ("age height\n12 150\n13 151\n12 152", 'a table of "age height"'),
        ("Rooms, Beds\n2, 1\n3, 2\n2, 1\n3, 3", 'a table of "Rooms, Beds"'),
        ("# age score\n12 15\n13 15\n12 16\n40 3", 'a table of "# age score"'),
        ('{"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}', "is GeoJSON"),
        ("Glider\n******\n.*\n..*\n***", "could underline the title"),
        ("Title\n*****", "could underline the title"),
        ("0 010\n1 001\n2 111", "a number before each row"),
        ("Row 1: .O.\nRow 2: ..O\nRow 3: OOO", "a number before each row"),
        ("1,0,1\n2,1,1\n0,2,1\n1,2,1\n2,2,1", 'needs "x,y,alive"'),
        ("12:30\n12:31\n12:35", "looks like times of day"),
        ("id,0,1,2,3\n0,0,1,0,0\n1,1,1,0,0\n2,0,1,1,0", 'the columns "id", "0" and more'),
        ("+-+-+-+\n| |X| |\n+-+-+-+\n|X|X|X|\n+-+-+-+", "has other lines between its rows"),
        ("*****\n* O *\n*  O*\n*OOO*\n*****", "line 2: "),
        ("  ██\n    ██\n██████", "each cell may be two symbols wide"),
        ("01000\n00100\n11100\n100", 'line 4: "100" is not a row'),
        ("Board: 0 1 0\n0 0 1\n1 1 1", 'line 1: "Board: 0 1 0" is not a row'),
        (".O.\n..O\nOOO is its base", 'line 3: "OOO is its base" is not a row'),
        ("gen,x,y\n0,1,0\n0,1,1\n1,1,1\n1,2,1", '"gen" may part several boards'),
        ("x,y,on\n" + "\n".join(f"{n % 3},{n // 3},{n % 2}" for n in range(9)), 'if "on" tells the live ones'),
        (json.dumps([{"x": n % 3, "y": n // 3, "on": n > 4} for n in range(9)]), 'if "on" tells the live ones'),
        ('{"include": ["*"]}', "holds neither rows of cells nor a list"),
        ("# A glider\n#\n #\n  #\n###", "could be a cell or a comment"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
        "|a|b|c|\n|---|:-:|---|\n| |X| |\n| | |X|\n|X|X|X|",
        ".O.\n..O\nOOO\nSee the index.\nA |\nB |",
        "my glider\n41 0\n42 1\n40 2\n41 2\n42 2",
        "Glider\n******\n.*.\n..*\n***",
        "Here it is ...\n.O.\n..O\nOOO",
        "cell_x,cell_y\n1,0\n2,1\n0,2\n1,2\n2,2",
        '{"deadCells": [[0, 0], [5, 5]], "liveCells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}',
    ],
)
def test_what_programs_put_around_a_glider_is_not_taken_for_cells(text):
    assert shape(loads(text).world) == GLIDER


@pytest.mark.parametrize(
    ("text", "population"),
    [
        ("**********", 10),
        ("Line of five\n*****", 5),
        ("001100\n110011\n001100", 8),
        ("0 0\n1 0\n2 0\n3 1", 4),
        ("x,y,age\n" + "\n".join(f"{x},{y},1" for x, y in product((0, 1, 4, 5), repeat=2)), 16),
    ],
)
def test_a_pattern_that_is_a_little_like_something_else_opens(text, population):
    assert loads(text).world.population == population


BOARD = 12, 9, {(x + 2, y + 2) for x, y in GLIDER} | {(8, 5), (8, 6), (9, 5), (9, 6)}


def test_tinted_cells_are_dead():
    image = drawn(BOARD, 24, 4, tinted=set(product(range(1, 7), repeat=2)))
    assert shape(loads(png(image)).world) == shape(World(BOARD[2]))


def test_tints_beside_several_dark_colours_are_refused():
    image = drawn(BOARD, 24, 4, tinted={(1, 1)})
    image.paste("green", (4 + 24 * 6, 4 + 24, 24 * 7, 24 * 2))
    assert "does not say which are live" in refusal(png(image))


def test_a_board_opens_within_a_margin_with_labels():
    image = Image.new("RGB", (220, 170), "white")
    image.paste(drawn(BOARD, 13.3, colours=("indigo", "yellow", "indigo")), (30, 25))
    ImageDraw.Draw(image).text((60, 4), "Generation 0", "black")
    assert shape(loads(png(image)).world) == shape(World(BOARD[2]))


def test_the_last_row_is_kept_where_no_line_closes_it():
    live = {(x + 2, y + 6) for x, y in GLIDER}
    image = drawn((12, 9, live), 18, 1, colours=("gray", "yellow", "silver"))
    assert shape(loads(png(image.crop((0, 0, image.width, image.height - 1)))).world) == GLIDER


def test_a_frame_half_a_cell_wide_does_not_make_four_cells_of_each():
    image = Image.new("RGB", (12 * 8 + 4, 9 * 8 + 4), "silver")
    image.paste(drawn(BOARD, 8), (4, 4))
    assert shape(loads(png(image)).world) == shape(World(BOARD[2]))


def test_a_pattern_with_no_single_cell_in_any_row_is_read_at_its_own_pitch():
    bars = {(x, y) for x in range(1, 7) for y in (1, 2)} | {(x, y) for x in (8, 9) for y in range(1, 7)}
    assert shape(loads(png(drawn((11, 8, bars), 5))).world) == shape(World(bars))


def test_a_board_that_is_drawn_over_is_refused():
    image = drawn(BOARD, 24, 4)
    ImageDraw.Draw(image).line((130, 20, 270, 90), "black", 4)
    assert "looks like a board" in refusal(png(image))


@pytest.mark.parametrize("pitch", [5, 13, 24])
def test_a_board_without_lines_under_a_caption_is_refused(pitch):
    image = drawn(BOARD, pitch, margin=20)
    ImageDraw.Draw(image).text((4, 2), "Generation 12", "black")
    assert "looks like a board" in refusal(png(image))


@pytest.mark.parametrize("pitch", [1, 8])
def test_several_ships_are_not_taken_for_discs(pitch):
    ship = {(0, 0), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2)}
    live = {(left + x, top + y) for x, y in ship for left, top in [(2, 2), (7, 2), (11, 11)]}
    assert shape(loads(png(drawn((16, 16, live), pitch))).world) == shape(World(live))


def test_boards_side_by_side_but_out_of_step_are_refused():
    """Squares of half the size would fit them all, and make four cells of each."""
    one = drawn(BOARD, 24, 4)
    strip = Image.new("RGB", (4 * 324, one.height), "white")
    for number in range(4):
        strip.paste(one, (number * 324, 0))
    assert "looks like a board" in refusal(png(strip))


@pytest.mark.parametrize(("pitch", "line", "colour"), [(2, 1, "silver"), (3, 1, "white"), (10, 5, "white")])
def test_cells_that_are_drawn_far_apart_are_not_opened_far_apart(pitch, line, colour):
    assert "equal marks" in refusal(png(drawn(BOARD, pitch, line, colours=("white", "black", colour))))


def test_discs_are_not_opened_pixel_by_pixel():
    image = Image.new("RGB", (100, 100), "white")
    for x, y in GLIDER:
        ImageDraw.Draw(image).circle((30 + 20 * x, 30 + 20 * y), 8, "black")
    assert "equal marks" in refusal(png(image))


def test_a_lone_block_without_lines_is_refused():
    assert "one solid square" in refusal(png(drawn((6, 6, set(product((2, 3), repeat=2))), 5)))


def test_a_logo_and_a_photograph_open_pixel_by_pixel():
    logo = Image.new("RGB", (200, 90), "white")
    ImageDraw.Draw(logo).ellipse((5, 5, 85, 85), "red")
    ImageDraw.Draw(logo).text((95, 25), "LIFE", "black", ImageFont.load_default(40))
    shades = Image.frombytes("L", (12, 9), random.Random(1).randbytes(108)).resize((240, 180), Image.Resampling.BICUBIC)
    for image in logo, shades:
        assert loads(png(image)).notes[0].startswith("each pixel is a cell")


def test_a_last_pair_that_may_be_a_cell_or_the_end_is_refused_unless_a_header_settles_it():
    text = "1,0\n2,1\n0,2\n1,2\n2,2\n-1,-1\n"
    assert "could be a cell, or mark the end" in str(refusal(text))
    assert (-1, -1) in loads("x,y\n" + text).world
