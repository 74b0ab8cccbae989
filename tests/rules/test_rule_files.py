"""Rule files: what their text means, and how a mistake in it is reported."""

import pickle
import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_life.rules import MAX_RULE_FILE_BYTES, MissingRuleError, Rule, RuleError, RuleFile, decision_tree

HEAD = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
TABLE = HEAD + "var a={1,2}\n0,a,0,0,0,a  # copy a lone neighbour\n1,0,0,0,0,2\n"
# A cell takes the state of the one north of it.
TREE = """@RULE Fall
@TREE
num_states=2
num_neighbors=4
num_nodes=9
1 0 0
1 1 1
2 0 0
2 1 1
3 2 2
3 3 3
4 4 4
4 5 5
5 6 7
"""


def outcomes(family):
    return [family.next_state(state, around) for state, *around in product(range(family.states), repeat=5)]


def test_the_first_line_that_matches_decides_and_is_named():
    family = RuleFile.parse(TABLE + "0,2,0,0,0,1\n")
    assert [family.next_state(0, around) for around in ([0, 2, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0])] == [2, 1, 0]
    assert family.reason(0, [0, 2, 0, 0]) == 'With "state 2" to its right, it becomes "state 2" (line 7 of the rule).'
    assert family.reason(2, [0, 0, 0, 0]) == "Whatever its neighbours are, it stays as it is."


def test_a_tree_is_read_from_the_north():
    family = RuleFile.parse(TREE)
    above = [cell == (0, -1) for cell in family.neighbours]
    assert family.reason(0, above) == 'With "state 1" above it, it becomes "state 1".'
    assert [family.next_state(1, [cell == live for cell in family.neighbours]) for live in [(0, -1), (0, 1)]] == [1, 0]
    assert [symmetry((1, 2)) for symmetry in family.symmetries] == [(1, 2), (-1, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\n\n" + TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace(",", ",\xa0").replace(":", " : "),
        TABLE.replace("1,0,0,0,0,2", "100002"),
        TABLE.replace("var a={1,2}", "var b{2}\nvar c = b\nvar a={1,c]"),
        TABLE.replace("neighborhood:vonNeumann", "neighbourhood:vonneumann"),
        TABLE + "@ICONS\nXPM\n@TREE\nnot read, as the table comes first\n",
    ],
)
def test_a_table_as_people_write_it(text):
    assert outcomes(RuleFile.parse(text)) == outcomes(RuleFile.parse(TABLE))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("@TABLE\n", "line 1: a rule file starts with @RULE"),
        ("\n\n@RULE ../up\n", 'line 3: "../up" cannot be'),
        ("@RULE Test\n@COLORS\n", "line 1: the rule has no @TABLE"),
        (HEAD.replace("3", "257"), "line 3: n_states must be a number from 2 to 256"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: the neighborhood is Moore,"),
        (HEAD.replace("rotate4", "rotate8"), "line 5: a symmetry of vonNeumann is"),
        (HEAD.replace("n_states:3\n", "") + "011111", "line 5: n_states: must come first"),
        (HEAD + "0,1,0,0,1", "line 6: a transition lists the cell, its 4 neighbours"),
        (HEAD + "0,1,0,0,0,3", 'line 6: there is no state "3"'),
        (HEAD + "\n0,x,0,0,0,1", 'line 7: no variable "x"'),
        (TABLE + "0,1,1,0,0,a", 'line 9: the next state "a" must also'),
        (TABLE + "0,0,0,0,0,1", "line 9: state 0 among nothing but state 0"),
        (TREE.replace("=4", "=6"), "line 4: num_neighbors must be 4 or 8"),
        (TREE.replace("1 1 1", "1 1 2"), "line 7: there is no state 2"),
        (TREE.replace("3 3 3", "3 3 1"), "line 11: 1 is not an earlier node of depth 2"),
        (TREE.replace("5 6 7\n", ""), "line 13: the tree has 8 nodes"),
    ],
)
def test_a_mistake_gives_its_line_and_cause(text, error):
    with pytest.raises(RuleError) as raised:
        RuleFile.parse(text, "Test.rule")
    assert str(raised.value).startswith(f"Test.rule, {error}")


LOOKS = "@NAMES\n1 wire\n@COLORS\n0 0 0 200 100 0\n1 9 8 7\n"


@given(st.sampled_from([TABLE, TREE, TABLE + LOOKS]), st.data())
def test_a_damaged_file_gives_a_rule_or_one_clean_line(text, data):
    at, slip = data.draw(st.integers(0, len(text))), data.draw(st.text("0129a,={}:@#\n \x1b²-", max_size=3))
    try:
        family = RuleFile.parse(text[:at] + slip + text[at + data.draw(st.integers(0, 12)) :])
    except RuleError as error:
        assert str(error).isprintable()
    else:
        assert family.next_state(1, [1] * len(family.neighbours)) < family.states
        assert len(family.state_names) == family.states > max(family.colours, default=0)


AROUND = list(product(range(3), repeat=3))
TERMS = {"0": {0}, "1": {1}, "2": {2}, "live": {1, 2}, "any": {0, 1, 2}}


@given(
    st.lists(st.tuples(*[st.sampled_from(list(TERMS))] * 3, st.integers(0, 2)), max_size=30),
    st.sampled_from(["none", "reflect", "permute"]),
    st.sampled_from([",", ", ", " ", "\t"]),
)
def test_any_table_gives_what_its_first_matching_line_says(lines, symmetry, between):
    lines = [("0", "0", "0", 0), *lines]
    text = f"@RULE Any\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:{symmetry}\n"
    text += "".join(f"var live{at}={{1,2}}\nvar any{at}={{0,live{at}}}\n" for at in range(3))
    for *terms, result in lines:
        words = [term if term.isdigit() else f"{term}{at}" for at, term in enumerate(terms)]
        text += between.join([*words, str(result)]) + "\n"
    tree = RuleFile.parse(text).tree_at(0)
    for cell, west, east in AROUND:
        views = [(cell, west, east), (cell, east, west)][: 1 if symmetry == "none" else 2]
        matching = (line[3] for line in lines for view in views if all(view[at] in TERMS[line[at]] for at in range(3)))
        assert tree.look_up([cell, west, east]) == next(matching, cell)


@given(st.lists(st.integers(0, 1), min_size=31, max_size=31))
def test_any_tree_is_read_north_west_east_south_and_then_the_cell(results):
    """The tree is whole: each node has its own two branches, and the leaves list all 32 results in order."""
    results = [0, *results]
    nodes = [f"1 {results[at]} {results[at + 1]}" for at in range(0, 32, 2)]
    nodes += [f"{depth} {2 * at} {2 * at + 1}" for at, depth in enumerate([2] * 8 + [3] * 4 + [4] * 2 + [5])]
    family = RuleFile.parse("@RULE Any\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=31\n" + "\n".join(nodes))
    for result, (north, west, east, south, cell) in zip(results, product((0, 1), repeat=5), strict=True):
        states = {(0, -1): north, (-1, 0): west, (1, 0): east, (0, 1): south}
        assert family.next_state(cell, [states[offset] for offset in family.neighbours]) == result


STATES, RGB = st.integers(0, 4), st.tuples(*[st.integers(0, 127).map(lambda half: 2 * half)] * 3)


@given(
    st.lists(st.tuples(STATES, st.sampled_from(["wire", "a b #1", "é", "0"]))),
    st.lists(st.tuples(STATES | RGB, RGB)),
    st.sampled_from([" ", "\t", "  "]),
)
def test_the_last_name_and_colour_of_each_state_count(names, colours, between):
    text, expected = HEAD.replace(":3", ":4") + "@NAMES\n", {}
    text += "".join(f"{state}{between}{name}\n" for state, name in names) + "@COLORS\n"
    for first, last in colours:
        is_ramp = isinstance(first, tuple)
        text += between.join(map(str, [*(first if is_ramp else [first]), *last])) + " words\n"
        middle = is_ramp and tuple((a + b) // 2 for a, b in zip(first, last, strict=True))
        expected |= {1: first, 2: middle, 3: last} if is_ramp else {first: last}
    family = RuleFile.parse(text)
    assert family.colours == {state: colour for state, colour in expected.items() if state < 4}
    assert all(family.state_names[state] == name for state, name in dict(names).items() if state < 4)


def test_the_limits_on_size(monkeypatch):
    with pytest.raises(RuleError, match="larger than 16 MB"):
        RuleFile.parse(TABLE + "#" * MAX_RULE_FILE_BYTES)
    every = ",".join(map(str, range(256)))
    with pytest.raises(RuleError, match=r"line 9: .* more than 500,000 transitions"):
        RuleFile.parse(HEAD.replace(":3", ":256") + f"var a={{{every}}}\nvar b=a\nvar c=a\na,a,b,b,c,c")
    monkeypatch.setattr(decision_tree, "_MOST_WORK", 500)
    with pytest.raises(RuleError, match="line 2: it tells too many cases apart"):
        RuleFile.parse(TABLE)


def test_names_and_colours():
    family = RuleFile.parse(
        TABLE + "@NAMES\n1 wire #1\x1b\n7 none\n@COLORS\n0 0 0 200 100 0 a ramp\n0 9 8 7\n3 1 1 1\n"
    )
    assert family.state_names == ("empty", "wire #1\ufffd", "state 2")
    assert family.colours == {0: (9, 8, 7), 1: (0, 0, 0), 2: (200, 100, 0)}


def test_related_rules_share_their_colours():
    files = {"A-1": TABLE.replace("Test", "A-1"), "A-shared": HEAD + "@COLORS\n1 1 2 3\n"}
    rule = Rule.parse("A-1", lambda name: RuleFile.parse(files[name]))
    assert RuleFile.parse(rule.file_text) == rule.family
    assert rule.family.colours == {1: (1, 2, 3)}


@pytest.mark.parametrize(
    ("name", "is_found"), [("Maze", True), ("2x2Loop", True), ("Rule110", True), ("Life", False), ("B3_S23", False)]
)
def test_a_rule_file_overrides_a_name_but_no_notation(name, is_found):
    rule = Rule.parse(f"{name}:T9,9", lambda name: RuleFile.parse(TABLE.replace("Test", name)))
    assert (rule.states, rule.grid.width) == (3 if is_found else 2, 9)


@pytest.mark.parametrize("name", ["Evoloop", "2x2Loop", "B3_with_walls", "Banks-I", "NoSuchHistory"])
def test_a_missing_rule_is_named(name):
    with pytest.raises(MissingRuleError) as raised:
        Rule.parse(f"{name}:T9,9", lambda name: None)
    assert raised.value.name == name


def test_a_rule_carries_its_text_unless_it_is_built_in():
    rule = Rule(RuleFile.parse(TABLE))
    assert (rule.file_text, Rule.parse("WireWorld").file_text) == (TABLE, None)
    assert pickle.loads(pickle.dumps(rule)) == rule != Rule(RuleFile.parse(TABLE + "200001\n"))


def test_a_table_within_the_limit_is_not_given_up_for_having_all_its_work_in_one_state(monkeypatch):
    chance = random.Random(1)
    text = HEAD.replace(":3", ":40") + "".join(
        f"7,{','.join(str(chance.randrange(40)) for _ in range(5))}\n" for _ in range(50)
    )
    monkeypatch.setattr(decision_tree, "_ALWAYS_ALLOWED", 0)
    monkeypatch.setattr(decision_tree, "_MOST_WORK", 200_000)  # it takes about half of this
    assert RuleFile.parse(text + "".join(f"{state},0,0,0,1,1\n" for state in range(7))).states == 40


@pytest.mark.parametrize(
    ("around", "start"),
    [
        ([0, 0, 0, 0], "With nothing beside it that affects it, it stays as it is"),
        ([1, 1, 2, 0], 'With 2 "state 1" and 1 "state 2" around it like this, it stays as it is'),
    ],
)
def test_a_reason_counts_neighbours_that_are_too_many_or_too_few_to_place(around, start):
    assert RuleFile.parse(TABLE).reason(0, around).startswith(start)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "var a\n", "line 6: a variable is written like"),
        ("@RULE Stump\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=1\n1 0 0\n", "line 6: .* must have depth 5"),
    ],
)
def test_an_unfinished_variable_or_tree_is_refused(text, cause):
    with pytest.raises(RuleError, match=cause):
        RuleFile.parse(text)
