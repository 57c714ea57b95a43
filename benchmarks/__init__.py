"""Speed, shown as ratios to a peer in one run. Each `bench_*` module yields `Comparison`s from `comparisons()`."""
