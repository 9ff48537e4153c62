#!/usr/bin/env bash
# Installs the outside peers on Debian: SPTK and FFTW with apt, the rest from conda-forge with micromamba.
# VOXPROOF_PEERS names an existing conda environment to use instead of build-bench/peers.
set -euo pipefail
exec >&2
here=$(dirname "$0")
build=$(realpath "$here/../..")/build-bench
peers=$(realpath -m "${VOXPROOF_PEERS:-$build/peers}")
mkdir -p "$build"

if ! dpkg --status sptk libfftw3-single3 >/dev/null 2>&1; then
  [ "$EUID" = 0 ] || sudo=sudo
  ${sudo:-} apt-get update
  ${sudo:-} apt-get install --yes sptk libfftw3-single3
fi

if [ ! -x "$peers/bin/python" ]; then
  micromamba create --yes --prefix "$peers" --override-channels --channel conda-forge python=3.13 scikit-learn librosa numba \
    'kaldi=*=cpu*' 'torchaudio=*=cpu*' hmmlearn faiss-cpu pyworld libopenblas 'setuptools<81'
fi
[ -e "$peers/lib/libopenblas.so.0" ] || { echo "$peers lacks the package libopenblas"; exit 1; }

# Defining the guard of kaldi-blas.h skips that file: it needs BLAS headers, and this code calls no BLAS itself.
c++ -O2 -std=c++17 -shared -fPIC -w -DKALDI_MATRIX_KALDI_BLAS_H_ -I"$here/include" -I"$peers/include/kaldi" \
  "$here/kaldi.cc" -L"$peers/lib" -Wl,-rpath,"$peers/lib" -lkaldi-{feat,transform,gmm,matrix,base} -o "$build/kaldi.so"
