import pytest

import halfstreet as hs
from halfstreet.errors import collected_warnings
from halfstreet.formats.games import loads

COPS = [[["1", "-1"], ["-3/2", "3/2"]], [["-1", "1"], ["0", "0"]]]
PAIRS = [[["1", "5"], ["-9", "0"]], [["0", "-9"], ["2", "2"]]]


def read(text):
    return loads(text, "game.csv", ".csv").to_json()


def warnings(text):
    with collected_warnings() as messages:
        read(text)
    return messages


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
        ",x,y\na,$1,-$1.5\nb,-1,0",
        ",x,y\na,100%,-150 %\nb,-100%,0",
        ',x,y\na,$1,"-$1.50"\nb,$-1,0',
        ";x;y\na;1,00 €;-1,50\u00a0€\nb;-1 €;0,00 €",
        "，x，y\na，１，－１．５\nb，－１，０",
        "Cops and robbers\n\n    x     y\na   1  -1.5\nb  -1     0\n",
        "```csv\n,x,y\na,1,-1.5\nb,-1,0\n```",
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
        ",x,y\na,（1，5）,（－9，0）\nb,（0，-9）,2，2",
        "，x，y\na，（1，5），（-9，0）\nb，（0，-9），（2，2）",
        ',x,y\na,($1, $5),"-$9,$0"\nb,(0, -9),($2; $2)',
        "1,5 -9,0\n0,-9 2,2",
        "(1, 5) (-9, 0)\n(0, -9) (2, 2)",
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
def test_a_gap_that_might_be_missing_numbers_brings_a_warning(text, warning):
    assert warnings(text) == [f"game.csv: {warning}."] * bool(warning)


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
        (",x,y\na,(5),2", r"line 2: .* Write -5"),
        (",x,y\na,3/3,5/0", r"line 2: .* like \(3, 0\)"),
        (";x;y\na;1.000 €;5 €", "line 2: .* thousands"),
        ("", "holds no payoffs"),
    ],
)
def test_a_doubtful_or_faulty_sheet_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(hs.InputError, match=f"game.csv: {message}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "first", "words"),
    [
        ('"1,200","2,500"\n"3,100","1,500"', ["1", "200"], "thousands, write 1200"),
        ('"0,58","0,95"\n"0,93","0,75"', ["0", "58"], "decimal, write 0.58"),
        ('"12,50","3,75"\n"-4,20","8,10"', ["12", "50"], "decimal, write 12.50"),
        ('"1,5","2,25"\n"3,75","0,5"', ["1", "5"], "decimal, write 1.5"),
        ("1.000;-500\n-2.000;1.500", ["1", "-1"], "thousands, write 1000"),
        ("1.250\t-500\n-2\t7", ["5/4", "-5/4"], "thousands, write 1250"),
        ("3/3,1/4\n4/1,2/2", ["1", "-1"], "pair, write (3, 3)"),
        ("58%,95\n93%,70%", ["29/50", "-29/50"], "1% is read as 1/100"),
        ("$5,3 €\n1,2", ["5", "-5"], "no unit is converted"),
        (",x,y\na,3,-1\nb,-2,4\n合计,1,3", ["3", "-3"], 'the last row, "合计", is read as a strategy'),
        (",x,y,Summe\na,3,-1,2\nb,-2,4,2", ["3", "-3"], 'the last column, "Summe"'),
        ("(3, 1),(1, 0)\n(2, 2),(0, 4)\n(5, 3),(1, 4)", ["3", "1"], "the last row is read"),
        (",x,y\na,n/a,?\nb,1,2", ["1", "-1"], "line 2 is read as labels"),
    ],
)
def test_a_sheet_with_a_second_reading_says_which_was_taken(text, first, words):
    with collected_warnings() as messages:
        assert read(text)["payoffs"][0][0] == first
    assert [words in message for message in messages] == [True]


@pytest.mark.parametrize(
    "text",
    [
        '"3,3","0,5"\n"5,0","1,1"',
        '"10,10","25,15"\n"15,25","20,20"',
        '"58,42","75,25"\n"83,17","70,30"',
        '"1, 200","2,500"\n"3,100","1,500"',
        "1/2,1/3\n2/3,1/4",
        "1.333,2\n1,2.125",
        "0.125;1.500\n1;2",
        "0,-1,1\n1,0,-1\n-1,1,0",
        "58%,0\n1,70%",
    ],
)
def test_an_ordinary_sheet_brings_no_warning(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "size,33%,75%\n$5,1,-1.5\n$10,-1,0",
        ",small,large\n,33%,75%\n$5,1,-1.5\n$10,-1,0",
        "Pot,$100\n,33%,75%\n$5,1,-1.5\n$10,-1,0",
        "33%,75%\n$5,1,-1.5\n$10,-1,0",
    ],
)
def test_amounts_and_percentages_round_bare_numbers_are_labels(text):
    game = read(text)
    assert (game["rows"], game["columns"], game["payoffs"]) == (["$5", "$10"], ["33%", "75%"], COPS)


@pytest.mark.parametrize(
    ("text", "first"),
    [('"$1,200","-$2,500.50"', "1200"), ("1 200;2 500,5", "1200"), ("300,300 100,-500\n500,100 200,200", "300")],
)
def test_thousands_are_read_where_they_can_be_nothing_else(text, first):
    assert read(text)["payoffs"][0][0][0] == first


@pytest.mark.parametrize(
    "text",
    [
        ",,Bob,\n,,x,y\nAnn,a,1,-1.5\n,b,-1,0",
        "Title\n\n,,Bob,Bob\n,,x,y\nAnn,a,1,-1.5\nAnn,b,-1,0\n\nSource: a book",
        ";;;Bob\n;;x;y\n;a;100%;-150%\nAnn;b;-100%;0",
        ",Bob\nAnn,,x,y\n,a,1,-1.5\n,b,-1,0",
    ],
)
def test_an_outer_row_and_column_name_the_players(text):
    game = read(text)
    assert (game["players"], game["rows"], game["columns"]) == (["Ann", "Bob"], ["a", "b"], ["x", "y"])
    assert game["payoffs"] == COPS
