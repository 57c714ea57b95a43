import pytest

from halfstreet.errors import InputError
from halfstreet.formats.documents import parse


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("pot = 2\ntitle = “Kuhn”", "curly quote or a no-break space"),
        ("pot =\u00a02", "curly quote or a no-break space"),
        ("pot＝2", "full-width ＝ outside quotes. Type = in"),
        ('deck = ["甲，"，"乙"]\n', "full-width ，"),
        ("pot = ２", "full-width ２"),
        ("pot =\u30002", "full-width space"),
        ("```toml\npot = 2", "Markdown"),
        ('title = "一，二" small # ，\n', "need quotes"),
        ("pot = 1/3 # it’s small\n", "need quotes"),
        ('title = "It’s" small\n', "need quotes"),
    ],
)
def test_invalid_toml_comes_with_its_likely_cause(text, hint):
    with pytest.raises(InputError, match=hint):
        parse(text)


def test_a_repeated_json_key_never_replaces_the_first():
    with pytest.raises(InputError, match='"K:bet" is given twice'):
        parse('{"strategy": {"K:bet": 1, "Q:bet": 0, "K:bet": 0}}', "JSON")


def test_many_decimals_on_a_line_are_no_deep_key():
    assert parse(f"row = [{'1.5,' * 500}]") == {"row": ["1.5"] * 500}
