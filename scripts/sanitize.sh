#!/usr/bin/env bash
# Runs the kernels' tests under ASan and UBSan, or a study on several threads under TSan.
# Needs Linux, GCC, CMake and `npm run build`.
#   scripts/sanitize.sh address|thread [instruction set]
set -euo pipefail
cd "$(dirname "$0")/.."

kind=${1:-}
case $kind in
  address) sanitizers=address,undefined,float-cast-overflow library=libasan.so ;;
  thread) sanitizers=thread library=libtsan.so ;;
  *) echo "Expected address or thread" >&2 && exit 2 ;;
esac
export VOXPROOF_ISA=${2:-baseline}
built=build-$kind/Release

npx cmake-js configure --log-level warn --out "build-$kind" --CDCMAKE_UNITY_BUILD=ON \
  --CDVOXPROOF_SANITIZE=$sanitizers --CDVOXPROOF_INSTRUCTION_SETS="$VOXPROOF_ISA" >/dev/null
cmake --build "build-$kind" --parallel "$(nproc)"
# The loader asks the baseline addon what the CPU has. This one gives the same answer, and saves a build.
[ "$VOXPROOF_ISA" = baseline ] || ln -sf "voxproof_$VOXPROOF_ISA.node" "$built/voxproof_baseline.node"
export VOXPROOF_ADDON_FOLDER=$PWD/$built

# Node itself is not instrumented: the runtime must load first, and only the addon's faults count.
preload="$(g++ -print-file-name=$library) $(g++ -print-file-name=libstdc++.so)"
if [ "$kind" = address ]; then
  LD_PRELOAD=$preload ASAN_OPTIONS=detect_leaks=0 node node_modules/vitest/vitest.mjs run --project "$VOXPROOF_ISA"
else
  TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 setarch -R env LD_PRELOAD="$preload" \
    node test/install/threaded-study.js
fi
