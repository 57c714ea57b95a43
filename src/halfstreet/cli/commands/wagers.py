"""The card wagers, and the stake on any wager."""

from typing import TYPE_CHECKING, Annotated

import typer

from halfstreet.cli.shell import AsJson, emit, working
from halfstreet.cli.wager_options import Ace, Decks, Post, Ranks, Seen, Suits, Tie

if TYPE_CHECKING:
    from halfstreet.wagers.results import Advice

app = typer.Typer()

Bankroll = Annotated[str | None, typer.Option("--bankroll", metavar="X", help="Your chips, for a stake in chips.")]
OfKelly = Annotated[str, typer.Option("--fraction", metavar="F", help="Stake this much of Kelly, like 1/2.")]
Explain = Annotated[bool, typer.Option("--explain", help="Show the working, step by step.")]


@app.command("in-between", epilog="Example: halfstreet in-between 3 Q --seen 7,kh --bankroll 200")
def in_between(
    cards: Annotated[list[str] | None, typer.Argument(metavar="[CARD CARD]", help="The two cards face up.")] = None,
    seen: Seen = None,
    decks: Decks = "1",
    ranks: Ranks = "13",
    suits: Suits = "4",
    ace: Ace = "best",
    post: Post = "2",
    bankroll: Bankroll = None,
    pot: Annotated[str | None, typer.Option("--pot", metavar="X", help="The pot, which caps the stake.")] = None,
    fraction: OfKelly = "1",
    explain: Explain = False,
    as_json: AsJson = False,
) -> None:
    """In-Between: the odds and the stake, or the table by gap."""
    from halfstreet.wagers.between import in_between

    advice = in_between(
        cards or (),
        seen=seen or (),
        decks=decks,
        ranks=ranks,
        suits=suits,
        ace=ace,
        post=post,
        bankroll=bankroll,
        pot=pot,
        fraction=fraction,
    )
    _answer(advice, explain, as_json)


@app.command("hi-lo", epilog="Example: halfstreet hi-lo 8 --seen 2,2,3,5,6")
def hi_lo(
    card: Annotated[list[str] | None, typer.Argument(metavar="[CARD]", help="The card face up.")] = None,
    seen: Seen = None,
    decks: Decks = "1",
    ranks: Ranks = "13",
    suits: Suits = "4",
    tie: Tie = "push",
    remember: Annotated[
        list[str] | None, typer.Option("--remember", metavar="RANKS", help="Ranks to keep track of, like A,2,K.")
    ] = None,
    tags: Annotated[
        list[str] | None, typer.Option("--tags", metavar="RANK=TAG,…", help="Your own count, like A=2,2-6=1,K=-2.")
    ] = None,
    bankroll: Bankroll = None,
    fraction: OfKelly = "1",
    explain: Explain = False,
    as_json: AsJson = False,
) -> None:
    """Hi-Lo: the odds, guess and stake, or what counting is worth."""
    from halfstreet.wagers.hilo import hi_lo

    with working():
        advice = hi_lo(
            card or (),
            seen=seen or (),
            decks=decks,
            ranks=ranks,
            suits=suits,
            tie=tie,
            remember=remember or None,
            tags=",".join(tags) if tags else None,
            bankroll=bankroll,
            fraction=fraction,
        )
    _answer(advice, explain, as_json)


@app.command(epilog="Example: halfstreet kelly 16/25:1 6/25:-1 3/25:-2")
def kelly(
    outcomes: Annotated[
        list[str], typer.Argument(metavar="P:RETURN…", help="Each outcome's probability, and what it pays on 1.")
    ],
    stake: Annotated[
        str | None, typer.Option("--stake", metavar="F", help="Try this share of the bankroll, like 1/4 or 25%.")
    ] = None,
    explain: Explain = False,
    as_json: AsJson = False,
) -> None:
    """The stake on any wager under which a bankroll grows fastest."""
    from halfstreet.wagers.kelly import kelly

    _answer(kelly(outcomes, stake=stake), explain, as_json)


def _answer(advice: "Advice", explain: bool, as_json: bool) -> None:
    from halfstreet.views.wagers.pages import page

    emit(advice.explain() if explain else advice, page, as_json)
