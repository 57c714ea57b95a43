"""Every limit of size, depth and count. `docs/limits.md` shows the same table."""

from dataclasses import dataclass

from halfstreet.errors import LimitError


@dataclass(frozen=True)
class Limit:
    most: int
    of: str
    advice: str

    def check(self, count: int) -> None:
        if count > self.most:
            raise self.error(count)

    def error(self, count: int | None = None) -> LimitError:
        """The refusal. Without a `count`, counting stopped at the limit."""
        found = f"{count:,}" if count is not None and count < 10**18 else "too many"
        return LimitError(f"{found} {self.of}: the limit is {self.most:,}. {self.advice}")


# Files and expressions
GAME_BYTES = Limit(1_000_000, "bytes in a TOML or CSV file", "Write a smaller game.")
GAMBIT_BYTES = Limit(32_000_000, "bytes in an .efg or .nfg file", "Write a smaller game.")
STRATEGY_BYTES = Limit(512_000_000, "bytes in a strategy file", "Keep only its strategy table.")
NESTING = Limit(100, "levels of nesting in a TOML or JSON file", "Flatten the lists.")
EXPRESSION_LENGTH = Limit(2_000, "characters in an expression", "Name its parts as parameters.")
EXPRESSION_DEPTH = Limit(100, "levels in an expression", "Name its parts as parameters.")
DIGITS = Limit(300, "digits in a number", "Use a smaller number or exponent.")

# Betting games
HANDS = Limit(10_000, "hands", 'Use fewer, or hands = "uniform".')
STREETS = Limit(12, "streets", "Use fewer.")
RAISES = Limit(30, "raises on a street", "Lower max_raises, or set a smaller stack.")
SIZES = Limit(100, "sizes in a list", "Use fewer.")
NODES = Limit(50_000, "nodes in the betting tree", "Use fewer sizes, raises or streets, or a smaller stack.")
CELLS = Limit(10_000_000, "hands × nodes", "Use fewer hands, sizes, raises or streets.")
EXACT_CELLS = Limit(100_000, "hands × nodes for an exact answer", "Use fewer hands or sizes, or --method cfr.")
SPAN_SEQUENCES = Limit(5_000, "choices for --all", "Use fewer hands or sizes, or leave out --all.")
BIASES = Limit(200, "biases", "Leave out the hand to bias a whole range at once.")

# Along a parameter
INFER_SEQUENCES = Limit(500, "choices for infer", "Use fewer hands or sizes.")
INFER_PIECES = Limit(5_000, "pieces of the parameter for infer", "Narrow it with --from and --to.")
