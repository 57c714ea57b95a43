"""CFR for hold'em with one or two cards to come, with exact card removal and no abstraction.

The rule is that of the parent package: DCFR+ (Xu and others, 2024) with alternating updates and squared regrets, but
here one iteration may add only a shrinking share to a decision's regrets, which keeps play from leaping.
A pass carries a whole range at once, and finds all showdowns from running sums (Johanson, Waugh, Bowling and Zinkevich,
"Accelerating best response calculation in large extensive games", 2011). Runouts and hands that a swap of suits makes
alike are solved once (Gilpin and Sandholm, "Lossless abstraction of imperfect information games", 2007). Only regrets
and the average are kept, mostly in sixteen bits with dithered rounding. Gains are those of a best response to the very
tables that are handed out, in float32.

The way in and out:
    engine       the `Engine`
    translation  a poker game in the terms of `spec`
    play         a profile, read a spot at a time

What needs no numba:
    spec       the game, and what the players are held to
    suits      its symmetries
    strength   how hands rank on a board
    forest     a street's betting as rows and terms
    layout     where each number of a table lies
    halves     numbers in sixteen bits
    memory     the bytes that a solve will take
    strategy   a table, read as mixes and reaches
    reading    worth and equity at any spot

What runs passes:
    search     the iterations, and when to stop
    quotas     prices for locks on a whole range
    responses  best responses, mixtures and changes of a strategy
    crew       a pass on several threads
    program    the game as the kernel's `records`, with its `boards`
    kernel     the compiled pass, made of `mixes` and `sums`, on the vectors of `pointers`
"""
