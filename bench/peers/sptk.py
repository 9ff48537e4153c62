"""SPTK 3.9's programs, as Debian installs them. They work on samples scaled to 16 bits."""

import os
import subprocess
import tempfile
import time

import clock
import kaldi
import numpy as np

PROGRAMS = "/usr/libexec/sptk/bin/"
PCM_SCALE = 32768

del os.environ["LD_PRELOAD"]  # These programs use no BLAS.


def in_memory(values):
    file = tempfile.TemporaryFile(buffering=0, dir="/dev/shm")
    file.write(np.asarray(values, np.float32).tobytes())
    file.seek(0)
    return file


def run(command, values, named=None):
    """Only the program's own work is charged: not passing it data, and not its start, which printing its help costs."""
    start = time.process_time()
    program, *options = (PROGRAMS + command).split()
    with in_memory(values) as source, in_memory([]) as sink, in_memory([] if named is None else named) as extra:
        files = [] if named is None else [f"/dev/fd/{extra.fileno()}"]
        subprocess.run([program, *options, *files], stdin=source, stdout=sink, pass_fds=[extra.fileno()], check=True)
        sink.seek(0)
        output = np.frombuffer(sink.readall(), np.float32)
    before_help = clock.child_seconds()
    subprocess.run([program, "-h"], stderr=subprocess.DEVNULL)
    clock.excused += 2 * (clock.child_seconds() - before_help) + time.process_time() - start
    return output


def mel_cepstrum(given):
    frames = run("frame -l 400 -p 80", given.audio.samples * PCM_SCALE)
    return lambda: run("mcep -l 512 -m 30 -a 0.42 -e 1e-3", run("window -l 400 -L 512", frames)), np.array


def pitch(given):
    samples = given.audio.samples * PCM_SCALE
    return lambda: run("pitch -a 0 -s 16 -p 80 -L 60 -H 400 -o 1", samples), lambda f0: f0[:-1]


def synthesise(f0, cepstra):
    periods = np.divide(16000, f0, out=np.zeros_like(f0), where=f0 > 0)
    return run("mlsadf -m 30 -a 0.42 -p 80 -P 5", run("excite -p 80", periods), cepstra)


def synthesis(given):
    def work():
        return [synthesise(frames.f0, frames.melCepstrum) for frames in given.utterances]

    return work, lambda waveforms: np.concatenate(waveforms) / PCM_SCALE


def converter(joint):
    model = np.concatenate([joint.weights, np.hstack([joint.means, joint.covariances]).ravel()])
    return lambda shapes: run(f"vc -l 30 -m {len(joint.weights)}", shapes, model).reshape(shapes.shape)


def conversion(given):
    convert = converter(given.joint)
    return lambda: convert(given.frames), np.array


def trials(given, convert):
    score = kaldi.scorer(given.verifier, kaldi.library.ScoreSamples)
    cepstra = np.stack([frames.melCepstrum for frames in given.utterances])

    def work():
        # The whole batch at once, so that vc prepares its model once.
        converted = np.concatenate([cepstra[..., :1], convert(cepstra[..., 1:])], axis=-1)
        return [score(synthesise(f0, frames)) for f0, frames in zip(given.pitches, converted)]

    return work, np.array


def attack_trials(given):
    return trials(given, converter(given.joint))


def converted_trials(given):
    """vc takes most of a trial's time, so this is the chain if conversion cost nothing."""
    return trials(given, lambda _: given.shapes)
