#!/usr/bin/env bash
# Checks the C++ with clang-format and clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/.."

find native bench -name '*.cc' -o -name '*.h' | xargs clang-format --dry-run --Werror

npx cmake-js configure --log-level warn --out build-tidy --CDVOXPROOF_INSTRUCTION_SETS=avx2 >/dev/null
run-clang-tidy -quiet -p build-tidy -j "$(nproc)" >build-tidy/findings.txt 2>&1 || {
  grep -v '^clang-tidy\|warnings generated' build-tidy/findings.txt
  exit 1
}
