"""CPU time of this process and its children, less what no peer should be charged for."""

import resource
import time

excused = 0.0


def child_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds():
    return time.process_time() + child_seconds() - excused
