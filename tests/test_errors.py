import pytest

from halfstreet.errors import InputWarning, at, collected_warnings, quietly, warn


def test_a_warning_names_its_place_and_points_at_the_caller():
    with pytest.warns(InputWarning, match="^game.toml: pot: is odd$") as caught, at("game.toml"), at("pot"):
        warn("is odd")
    assert caught[0].filename == __file__


def test_collected_warnings_come_once_and_quiet_ones_never():
    with collected_warnings() as messages:
        for message in "one", "two", "one":
            warn(message)
        with quietly():
            warn("three")
    assert messages == ["one", "two"]


def test_a_generator_that_is_closed_late_leaves_no_place_behind():
    def lines():
        with at("line 1"):
            yield

    with at("log.csv"):
        next(unfinished := lines())
    unfinished.close()
    with collected_warnings() as messages:
        warn("is odd")
    assert messages == ["is odd"]
