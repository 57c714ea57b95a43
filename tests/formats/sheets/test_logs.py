import pytest

from halfstreet.errors import InputError
from halfstreet.formats.sheets import logs


@pytest.mark.parametrize(
    "text",
    [
        'address,count,of\n"K:bet,call",22,1040\n',
        "address,count,of\nK:bet,call,22,1040\n",
        "K:bet,call,22,1040",
        "address，count，of\nK：bet，call，２２，１０４０",
        "Tuesday's game;;\n;;\nAddress;Count;Of\n\nK:bet,call;22,0;1 040\n;;\n",
        "of\taddress\tcount\n1,040\tK:bet,call\t22\n",
        'date,address,count,of,note\n2026-01-02,K:bet,call,22,"1,040",tilted\n',
        ',address,count,of,\n,"K:bet,call", 22, 1040,\n,address,count,of,\n',
    ],
)
def test_a_log_reads_the_same_however_it_is_saved(text):
    assert [entry[1:] for entry in logs.read(text)] == [("K:bet,call", 22, 1040)]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("bet,22", "line 2: needs one address"),
        ("bet,1,040,2,000", "line 2: needs one address"),
        ("bet,41,40", "line 2: 41 of 40"),
        ('bet,2,"4.5"', 'line 2: "4.5" is no count'),
    ],
)
def test_a_faulty_row_is_named_by_its_line(row, words):
    with pytest.raises(InputError, match=words):
        logs.read(f"address,count,of\n{row}\n")


@pytest.mark.parametrize("first", ["K:bet,call,,40", "bet,n/a,40", "bet,22"])
def test_a_first_row_that_lacks_a_count_is_no_title(first):
    with pytest.raises(InputError, match="line 1: needs one address"):
        logs.read(f"{first}\ncheck,3,10\n")


@pytest.mark.parametrize("header", ["", "address,count,of\n"])
@pytest.mark.parametrize("label", ["Total", "合计", "Sum:", ""])
def test_a_last_row_of_sums_is_no_observation(header, label):
    assert [entry.address for entry in logs.read(f"{header}K:bet,2,10\nQ:bet,3,9\n{label},5,19")] == ["K:bet", "Q:bet"]


@pytest.mark.parametrize("last", ["bet,5,19", "A:bet,5,19", "Total,5,20"])
def test_a_last_row_stays_if_it_is_an_address_or_no_sum(last):
    assert len(logs.read(f"K:bet,2,10\nQ:bet,3,9\n{last}")) == 3
