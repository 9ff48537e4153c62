import ctypes

import numpy as np
import torch
import torchaudio

FFTW_PATIENT = 32

torch.set_grad_enabled(False)


def fftw(given):
    library = ctypes.CDLL("libfftw3f.so.3")
    library.fftwf_plan_many_dft_r2c.restype = ctypes.c_void_p
    count, size = given.signals.shape
    # PyTorch's memory is aligned for SIMD, and NumPy's may not be.
    signals, spectra = torch.empty(count, size).numpy(), torch.empty(count, size + 2).numpy()
    layout = signals.ctypes, None, 1, size, spectra.ctypes, None, 1, size // 2 + 1
    plan = ctypes.c_void_p(library.fftwf_plan_many_dft_r2c(1, (ctypes.c_int * 1)(size), count, *layout, FFTW_PATIENT))
    signals[:] = given.signals  # Planning overwrites the input.
    given.signals = signals  # The plan points into this memory, which must outlive the call.
    return lambda: library.fftwf_execute(plan), lambda _: spectra


def torch_fft(given):
    signals = torch.tensor(given.signals)
    return lambda: torch.fft.rfft(signals), lambda spectra: torch.view_as_real(spectra).numpy()


def torchaudio_mfcc(given):
    """Its transform, which keeps its tables and is faster than its copy of Kaldi's MFCC. Pre-emphasis is not timed."""
    samples = given.audio.samples
    emphasised = (samples - 0.97 * np.append(samples[0], samples[:-1])) * 32768
    # Its 400-sample window lies in the middle of each 512.
    waveform = torch.tensor(np.pad(emphasised, 56))
    settings = dict(n_fft=512, win_length=400, hop_length=160, f_min=20, n_mels=27, center=False)
    window = dict(window_fn=torch.hamming_window, wkwargs={"periodic": False})
    transform = torchaudio.transforms.MFCC(16000, 13, log_mels=True, melkwargs=settings | window)
    return lambda: transform(waveform), lambda cepstra: cepstra[1:].T.numpy()
