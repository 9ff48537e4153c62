"""Times outside peers: a JSON request a line in, a JSON reply a line out.

A request names a function of a module in this folder. That function takes the row's input and returns (work, answer):
work() is timed, and answer(result) gives the numbers to compare with voxproof's.
"""

import base64
import importlib
import json
import sys
import time
from types import SimpleNamespace

import clock
import numpy as np


def decode(fields):
    if "base64" in fields:
        return np.frombuffer(base64.b64decode(fields["base64"]), fields["dtype"]).copy()
    if fields.keys() == {"data", "rows", "cols"}:
        return fields["data"].reshape(fields["rows"], fields["cols"])
    return SimpleNamespace(**fields)


def sample(work, least_seconds):
    start, calls = clock.seconds(), 0
    while (spent := clock.seconds() - start) < least_seconds:
        # Reading the clock costs as much as the shortest work, so it is read ever more rarely.
        batch = 1 + calls // 4
        for _ in range(batch):
            work()
        calls += batch
    return spent / calls


def measure(request):
    module, function = request.name.split(".")
    work, answer = getattr(importlib.import_module(module), function)(request.input)
    values = np.asarray(answer(work()), np.float64)  # Never timed: a first call may compile or plan.
    samples, end = [], time.monotonic() + request.budget
    while time.monotonic() < end:
        samples.append(sample(work, request.sampleSeconds))
    return {"seconds": min(samples), "answer": base64.b64encode(values.tobytes()).decode()}


for line in sys.stdin:
    print(json.dumps(measure(json.loads(line, object_hook=decode))), flush=True)
