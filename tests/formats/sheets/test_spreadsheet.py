import pytest

import halfstreet as hs
from halfstreet.formats.games import loads

COPS = [[["1", "-1"], ["-3/2", "3/2"]], [["-1", "1"], ["0", "0"]]]
PAIRS = [[["1", "5"], ["-9", "0"]], [["0", "-9"], ["2", "2"]]]


def read(text):
    return loads(text, "game.csv", ".csv").to_json()


@pytest.mark.parametrize(
    "text",
    [
        ",x,y\na,1,-1.5\nb,-1,0",
        "\ufeffCops, and robbers;;\r\n;;\r\n;x;y\r\na;1;−1,5\r\n;;\r\nb;-1;0\r\n;;\r\n",
        "Cop\tx\ty\t\na\t1\t-3/2\t\nb\t–1\t0\t\n",
        'sep=;\n"";"x";"y"\n"a";"1";"-1.5"\n"b";"-1";"0"\n',
        "Title\n,,,\n,,x,y\n,a, 1 ,-15e-1\n,b,-1,0\n\nSource: a book\n",
        "x,y\na,1,-1.5\nb,-1,0",
        ",Robber,\nCop,x,y\na,1,-1.5\nb,-1,0",
        "Week,3\n\n,x,y\na,1,-1.5\nb,-1,0",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text):
    game = read(text)
    assert (game["rows"], game["columns"], game["payoffs"]) == (["a", "b"], ["x", "y"], COPS)


@pytest.mark.parametrize(
    "text", ["1,-1.5\n-1,0", "Cops\n1;-1,5\n-1;0", ",1,2\n1,1,-1.5\n2,-1,0", "bid,1,2\n1,1,-1.5\n2,-1,0"]
)
def test_labels_may_be_numbers_or_missing(text):
    game = read(text)
    assert (game["rows"], game["columns"], game["payoffs"]) == (["1", "2"], ["1", "2"], COPS)


@pytest.mark.parametrize(
    "text",
    [
        ',x,y\na,"1,5","(-9, 0)"\nb,"0, -9","2,2"',
        ",x,y\na,(1, 5),(-9,0)\nb,(0, -9),[2, 2]",
        ";x;y\na;1,5;-9,0\nb;0,-9;2,2",
        "1,5\t-9,0\n(0; -9,0)\t2,2",
        "(1; 5);(-9; 0)\n(0; -9);(2; 2)",
    ],
)
def test_one_plain_pair_settles_that_all_cells_are_pairs(text):
    assert read(text)["payoffs"] == PAIRS


def test_a_padded_decimal_settles_that_all_cells_are_decimals():
    assert read("1,05;2,5")["payoffs"] == [[["21/20", "-21/20"], ["5/2", "-5/2"]]]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1,,2\n3,,4", "an empty column is skipped, so the matrix is 2×2"),
        ("1,2,\n3,4,", "an empty column is skipped, so the matrix is 2×2"),
        (",1,2", "an empty column is skipped, so the matrix is 1×2"),
        ("1,2\n,\n3,4", "an empty row is skipped, so the matrix is 2×2"),
        (",0,5\n0,1,2\n20,3,4", "the first row and column are read as labels, so the matrix is 2×2"),
        (',"(2,0)","(1,1)"\n"(3,0)",1,2', "the first row and column are read as labels, so the matrix is 1×2"),
        ("(1, 2),(3, 4)\n(1, 2),(3, 4)\n\n", ""),
        ("Ann \\ Bob,5,0\n1,1,2\n0,3,4", ""),
        (",,x,y,\n\n,a,1,2,", ""),
    ],
)
def test_a_gap_that_might_be_missing_numbers_brings_a_warning(text, warning, caplog):
    read(text)
    assert caplog.messages == [f"game.csv: {warning}."] * bool(warning)


def test_the_rows_above_the_matrix_are_its_title_and_description():
    game = read("Cops\nA chase.\n,x\na,1")
    assert (game["title"], game["about"], game["columns"]) == ("Cops", "A chase.", ["x"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (";x;y\na;1,5;0,25\nb;0,5;2,75", r"line 2: .* pair or a decimal. Write a decimal as 1.5, .* \(1, 5\)"),
        (";x;y\na;1,500;3", "line 2: .* thousands"),
        (";x;y\na;1.200,25;3,5", "line 2: .* thousands"),
        (',x,y\na,"1,5",3', "line 2: .* pair or a decimal"),
        (";x;y\na;1,5;2.5", "line 2: .* pair or a decimal"),
        (",x,y\na,1,2\nb,4\n", "line 3: .* each of 2 columns, but has 1"),
        (",x,y\na,1,2\nb\n", "line 3: .* but has 0"),
        (",x,y\na,1,2,3,4\n", "line 2: .* but has 4"),
        (",x,y\na,,2\n", "line 2: .* Fill every cell"),
        (",x,y\na,1,n/a\n", 'line 2: "n/a" is no payoff'),
        (",x,y\na,1,(2, 3)\n", 'line 2: "1" is one number'),
        (",x,x\na,1,2\n", 'line 1: "x" names two strategies'),
        (",x,y\na,1,2\nTotal,1,2", "line 3: .* sums"),
        ("a,1,2\nb,3,4", "line 1: it is not clear whether this row"),
        ("n/a,1,2\n0,3,4", "line 1: it is not clear whether this row"),
        ("x,y\n1,2\n3,4", "line 1: it is not clear whether the first column"),
        (",-1,12\n-2.25,3,4\n0,7,-1", "line 1: the first cell is empty.* If a payoff is missing"),
        (",2\n2,4", "line 1: the first cell is empty"),
        (',"0,5"\n"5,0","1,1"', "line 1: the first cell is empty"),
        ("", "holds no payoffs"),
    ],
)
def test_a_doubtful_or_faulty_sheet_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(hs.InputError, match=f"game.csv: {message}"):
        read(text)
