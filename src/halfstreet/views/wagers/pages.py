"""The page of each wager's answer, and of its working."""

from functools import singledispatch

from halfstreet.views.media.blocks import Page
from halfstreet.views.wagers import between, hilo, kelly, steps
from halfstreet.wagers.between import InBetween, InBetweenTable
from halfstreet.wagers.hilo import HiLo, HiLoTable
from halfstreet.wagers.kelly import Kelly
from halfstreet.wagers.results import Derivation


@singledispatch
def page(answer: object) -> Page:
    raise TypeError(f"no view shows {type(answer).__name__}")


@page.register
def _with_working(derivation: Derivation) -> Page:
    return [*page(derivation.advice), *steps.working(derivation.advice)]


page.register(InBetween, between.page)
page.register(InBetweenTable, between.table_page)
page.register(HiLo, hilo.page)
page.register(HiLoTable, hilo.table_page)
page.register(Kelly, kelly.page)
