"""Counterfactual regret minimisation over all hands at once, for games too large to solve exactly.

The method is DCFR+ (Xu and others, "Minimizing weighted counterfactual regret with optimistic online mirror descent",
2024) with alternating updates. Actions are played in proportion to the squares of their regrets, one of the rules of
Hart and Mas-Colell ("A general class of adaptive strategies", 2001), which on rivers saves about a quarter of the
iterations. It runs in float32 on the game with interchangeable hands merged. What it returns is then judged by a
float64 best response in the whole game.

    engine     the way in and out
    accuracy   where to stop, which `streets` shares
    hands      ranges as arrays, and their merging
    form       the game as arrays: plans, payoffs and best responses
    quotas     best plans under locks on a whole range
    search     the iterations, and when to stop
    kernels    the loops that numba compiles, on the vectors of `lanes`
    compiler   how they are compiled, and kept on disk
    play       an answer's reach and worth on every line
"""
