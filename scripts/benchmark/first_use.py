"""What start-up has put off must not hold up the first keys."""

import json

from .driving import frame
from .fights import USUAL, write_fight
from .measuring import Timings, run_python, say


def measure(folder):
    print("In a program just started, the slowest key / a frame")
    timings = Timings()
    for _ in range(5):
        printed = run_python("-m", "scripts.benchmark.first_keys", write_fight(folder, USUAL))
        for name, cost in json.loads(printed).items():
            timings.add(name, cost)
    for name, cost in timings.medians().items():
        say(name, cost, frame(), 1.5 if name == "the first entry" else 1)
