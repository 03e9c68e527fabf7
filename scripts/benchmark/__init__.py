"""Measures speed and memory as ratios, in one run. docs/developing/performance.md has the method."""
