"""What a Chinese or Japanese keyboard types for digits, letters and punctuation."""

_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NARROWED = _WIDE | str.maketrans("\u3000、､。【】￥￡", " ,,.[]¥£")


def halfwidth(text: str) -> str:
    """`K：bet，call＝６０％` as `K:bet,call=60%`, character for character.

    Unicode's own normal form goes too far for numbers: it makes 22 of 2².
    """
    return text if text.isascii() else text.translate(_NARROWED)
