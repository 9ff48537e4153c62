#!/usr/bin/env bash
# Checks the C++ with clang-format and clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/.."

find native bench -name '*.cc' -o -name '*.h' | xargs clang-format --dry-run --Werror

status=0
# tidy FOLDER UNITY CHECKS
tidy() {
  npx cmake-js configure --log-level warn --out "$1" --CDCMAKE_UNITY_BUILD="$2" --CDVOXPROOF_INSTRUCTION_SETS=avx2 >/dev/null
  run-clang-tidy -quiet -p "$1" -j "$(nproc)" -checks="$3" >"$1/findings.txt" 2>&1 || {
    grep -v '^[^ ]*clang-tidy\|warnings generated' "$1/findings.txt"
    status=1
  }
}

# Most checks spend their time in the system's headers, so they take a folder at once. These see only the file that is
# compiled, not those that it includes, so they take each file alone.
alone=$(clang-tidy --list-checks | grep -Eo 'clang-analyzer-.*|misc-unused-.*-decls|.*-(redundant-preprocessor|suspicious-include)' |
  tr -d ' ' | paste -sd ,)
tidy build-tidy-folders ON "-${alone//,/,-}"
tidy build-tidy-files OFF "-*,clang-diagnostic-*,$alone"
exit "$status"
