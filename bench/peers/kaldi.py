"""Kaldi, through the library that setup.sh builds from kaldi.cc."""

import ctypes
from pathlib import Path

import numpy as np

library = ctypes.CDLL(Path(__file__).parents[2] / "build-bench/kaldi.so")
library.NewGmm.restype = ctypes.c_void_p
library.ScoreSamples.restype = library.ScoreWav.restype = ctypes.c_float


def new_gmm(gmm, means):
    precisions = 1 / gmm.variances
    return ctypes.c_void_p(library.NewGmm(gmm.weights.ctypes, means.ctypes, precisions.ctypes, *means.shape))


def scorer(verifier, routine):
    ubm, model = new_gmm(verifier.ubm, verifier.ubm.means), new_gmm(verifier.ubm, verifier.means)
    return lambda recording: routine(ubm, model, recording.ctypes, len(recording))


def mfcc(given):
    samples = given.audio.samples * 32768
    cepstra = np.empty((1 + (len(samples) - 400) // 160, 12), np.float32)
    arguments = samples.ctypes, len(samples), cepstra.ctypes
    return lambda: library.Mfcc(*arguments), lambda _: cepstra


def likelihood(given):
    output = np.empty(len(given.frames), np.float32)
    arguments = new_gmm(given.gmm, given.gmm.means), given.frames.ctypes, len(given.frames), output.ctypes
    return lambda: library.Likelihood(*arguments), lambda _: output


def trials(given):
    score = scorer(given.verifier, library.ScoreWav)
    return lambda: [score(file) for file in given.files], np.array
