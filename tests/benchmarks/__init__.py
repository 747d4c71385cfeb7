"""Benchmarks: `make bench`. Speeds are ratios within one run; the bots' figures repeat exactly from their seeds."""
