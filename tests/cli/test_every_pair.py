"""Every command on every kind of game: it works, or says in one message why not and what to use."""

import json
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest


class Kind(NamedTuple):
    game: str
    parameter: str
    address: str
    frequency: str  # that some value of the parameter explains


RIVER = """
board = "4c 4d 4h 2s 2d"
pot = 100
parameters.B = 50
p1 = { range = "AsAh, QsQh", bet = "B" }
p2.range = "KsKh"
"""

KINDS = {
    "betting": Kind("akq", "B", "K:bet,call", "1/2"),
    "uniform": Kind("von-neumann", "B", "bet,call", "1/2"),
    "small river": Kind("small.toml", "B", "KsKh:bet,call", "99/100"),
    "river": Kind("river", "P", "check", "1/2"),
    "matrix": Kind("prisoners-dilemma", "w", "1:deny", "3/5"),
    "efg": Kind("entry-deterrence", "", "1.1:enter", "1/2"),
    "biased": Kind("maniac", "b", "Q:bet", "101/199"),
}

COMMANDS = {
    "show": "show {game}",
    "solve": "solve {game} --details --plot strategy.png",
    "all": "solve {game} --all",
    "cfr": "solve {game} --method cfr",
    "lock": "solve {game} --lock {address}={frequency}",
    "lock all": "solve {game} --lock {address}={frequency} --all",
    "check": "check {game} saved.json",
    "explain": "explain {game}",
    "explain locked": "explain {game} --lock {address}={frequency}",
    "formula": "formula {game} --in {parameter} --from 1 --to 2",
    "formula locked": "formula {game} --in {parameter} --from 1 --to 2 --lock {address}={frequency}",
    "sweep": "sweep {game} --in {parameter} --from 1 --to 2 --steps 2",
    "sweep locked": "sweep {game} --in {parameter} --from 1 --to 2 --steps 2 --lock {address}={frequency}",
    "exploit": "exploit {game} --seen {address}={frequency}",
    "safe exploit": "exploit {game} --seen {address}={frequency} --risk 1/100",
    "infer": "infer {game} --seen {address}={frequency} --for {parameter}",
    "efg": "export {game} out.efg",
    "nfg": "export {game} out.nfg",
    "svg": "export {game} out.svg",
    "simulate": "simulate {game} --rounds 100 --seed 1",
    "simulate locked": "simulate {game} --rounds 100 --seed 1 --lock {address}={frequency}",
    "play": "play {game} --rounds 1 --seed 1",
    "play locked": "play {game} --rounds 1 --seed 1 --lock {address}={frequency}",
}

# By kind and command: words of the advice.
REFUSED = {
    **{(kind, f"{command} locked"): "give --lock to solve" for kind in KINDS for command in ("explain", "formula")},
    **{(kind, "cfr"): "Leave out --method" for kind in ("uniform", "matrix", "efg")},
    **{("uniform", command): "hands = " for command in ("all", "lock all", "efg", "nfg", "svg")},
    **{("river", command): "--method exact" for command in ("all", "lock all")},
    **{("river", command): "Use " for command in ("formula", "infer", "efg", "nfg", "svg")},
    ("river", "safe exploit"): "Leave out --risk",
    **{("efg", command): "There are none" for command in ("formula", "sweep", "sweep locked", "infer")},
}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_command_works_on_each_kind_of_game_or_says_what_to_use(halfstreet, kind, command):
    Path("small.toml").write_text(RIVER)
    facts = {name: shlex.quote(value or "B") for name, value in KINDS[kind]._asdict().items()}
    if command == "check":
        halfstreet("solve {game} -o saved.json".format(**facts))
    line = COMMANDS[command].format(**facts)
    if advice := REFUSED.get((kind, command)):
        message = halfstreet(line).refusal
        assert advice in message
        assert message.count("\n") == 1
    else:
        done = halfstreet(line)
        assert (done.code, bool(done.out.strip())) == (0, True), done.err
        assert json.loads(halfstreet(f"{line} --json").out)
