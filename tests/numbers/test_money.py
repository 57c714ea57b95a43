import pytest
from flint import fmpq

from halfstreet.errors import InputError, InputWarning
from halfstreet.numbers.expressions import amount, number, probability
from halfstreet.numbers.money import money

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("written", "value"),
    {"$22.75": "91/4", "22.75bb": "91/4", "22.75 BB": "91/4", "22,75 €": "91/4", "￥２２．７５": "91/4", "100元": "100",
     "$1,000": "1000", "1,000": "1000", "$1,234.50": "2469/2", "1.234,50 €": "2469/2", "1,000,000": "1000000",
     "1 000": "1000", "1'000": "1000", "-$5": "-5", "$-5": "-5", "US$5": "5", "0,5": "1/2", "1.125bb": "9/8",
     "3 chips": "3", "1/2bb": "1/2", "（１＋２）／４": "3/4"}.items(),
)  # fmt: skip
def test_an_amount_may_have_a_unit_and_its_country_s_marks(written, value):
    assert amount(written) == fmpq(value)


@pytest.mark.parametrize(
    ("written", "value", "other"), [("1,500", "1500", "1.500"), ("1.500", "3/2", "1500"), ("1,5", "3/2", "one decimal")]
)
def test_a_mark_with_two_meanings_brings_a_warning(written, value, other):
    with pytest.warns(InputWarning, match=other):
        assert amount(written) == fmpq(value)


@pytest.mark.parametrize("written", ["1.000 €", "$1,00,0", "-$-5", "$", "1 2", "2²", "$5 €", "1,000,5"])
def test_what_is_no_one_amount_is_refused(written):
    with pytest.raises(InputError):
        amount(written)


def test_a_unit_is_not_taken_for_a_parameter_of_its_name():
    with pytest.raises(InputError):
        number("3bb", {"bb": fmpq(2)})


def test_the_notation_can_be_asked_for():
    assert [money(text) for text in ("$1,022.50", "3/2", "P/2")] == [("1022.50", "$"), ("3/2", ""), None]


def test_a_plus_adds_to_nothing():
    with pytest.warns(InputWarning, match="read as 10%, not as 10% more"):
        assert probability("+10%") == fmpq(1, 10)
