"""Counterfactual regret minimisation over all hands at once, for betting games too large to solve exactly.

The method is DCFR+ (Xu, Li, Liu, Fu, Fu, Xing and Cheng, "Minimizing weighted counterfactual regret with optimistic
online mirror descent", 2024) with alternating updates. It runs in float32 on the game with interchangeable hands
merged. What it returns is then judged by a float64 best response in the whole game.

    hands      ranges as arrays, and their merging
    form       the sequence form as arrays: plans, payoffs and best responses
    locks      what a player is held to, and the best plan within it
    search     the iterations, and when to stop
    kernels    the loops that numba compiles, on the vectors of `lanes`
"""
