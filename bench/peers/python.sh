#!/usr/bin/env bash
# The peers' Python, on one thread and at its fastest.
peers=${VOXPROOF_PEERS:-$(dirname "$0")/../../build-bench/peers}
# On AMD processors MKL multiplies matrices at half the speed of OpenBLAS, which must be free to choose its kernels.
export LD_PRELOAD=$peers/lib/libopenblas.so.0
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1 NUMBA_NUM_THREADS=1
# Freed arrays stay with the process, so that NumPy's and PyTorch's temporaries cost no page faults.
export MALLOC_MMAP_THRESHOLD_=4000000000 MALLOC_TRIM_THRESHOLD_=4000000000
exec "$peers/bin/python" -B -W ignore::UserWarning "$@"
