#!/usr/bin/env bash
# Runs the kernels' tests under ASan and UBSan, or a study on several threads under TSan. Needs Linux, GCC and CMake.
#   scripts/sanitize.sh address|thread [instruction set]
set -euo pipefail
cd "$(dirname "$0")/.."

kind=$1
export VOXPROOF_ISA=${2:-baseline}
export VOXPROOF_ADDON_FOLDER=$PWD/build-$kind/Release
case $kind in
  address) sanitizers=address,undefined library=libasan.so ;;
  thread) sanitizers=thread library=libtsan.so ;;
  *) echo "Expected address or thread" >&2 && exit 2 ;;
esac

sets=$(printf '%s\n' baseline "$VOXPROOF_ISA" | sort -u | paste -sd ';')
npx cmake-js build --log-level warn --parallel "$(nproc)" --out "build-$kind" \
  --CDVOXPROOF_SANITIZE=$sanitizers --CDVOXPROOF_INSTRUCTION_SETS="$sets"

# Node itself is not instrumented: the runtime must load first, and only the addon's faults count.
preload="$(g++ -print-file-name=$library) $(g++ -print-file-name=libstdc++.so)"
if [ "$kind" = address ]; then
  LD_PRELOAD=$preload ASAN_OPTIONS=detect_leaks=0 node node_modules/vitest/vitest.mjs run --project "$VOXPROOF_ISA"
else
  TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 setarch -R env LD_PRELOAD="$preload" \
    node dist/cli/main.js demo --threads 3 --overwrite --out "build-$kind/demo"
fi
