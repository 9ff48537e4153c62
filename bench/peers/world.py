"""WORLD, which takes only double precision."""

import numpy as np
import pyworld

RATE = 16000


def with_pitch(audio):
    samples = audio.samples.astype(np.float64)
    f0, times = pyworld.dio(samples, RATE, f0_floor=60, f0_ceil=400)
    return samples, pyworld.stonemask(samples, f0, times, RATE), times, RATE


def envelope(given):
    """CheapTrick alone: pitch and aperiodicity are not timed. WORLD has one frame more than voxproof."""
    arguments = with_pitch(given.audio)
    return lambda: pyworld.cheaptrick(*arguments), lambda powers: 10 * np.log10(powers[:-1])


def synthesis(given):
    (audio,) = given.recordings
    arguments = with_pitch(audio)
    streams = arguments[1], pyworld.cheaptrick(*arguments), pyworld.d4c(*arguments)
    return lambda: pyworld.synthesize(*streams, RATE), lambda samples: samples[: len(audio.samples) - 80]
