#!/usr/bin/env bash
# Usage: older_processors.sh PROGRAM KERNEL_OBJECT...
# The program must run, with the same results, on processors that lack the kernels' instructions.
set -euo pipefail
program=$1
shift
study=$(dirname "$0")/reference/edge-cases.toml
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

symbols=$(nm --demangle "$@")
if grep ' [Ww] ' <<<"$symbols"; then
  echo "The linker may hand these weak symbols to code that runs on any processor." >&2
  exit 1
fi

"$program" run "$study" --trials 777 --quiet --out "$out/native"
for pair in Nehalem:portable Haswell:avx2; do
  cpu=${pair%:*}
  qemu-x86_64 -cpu "$cpu" "$program" run "$study" --trials 777 --quiet --out "$out/$cpu"
  grep "\"instruction_set\": \"${pair#*:}\"" "$out/$cpu/run.json"
  for file in win_rates casualties fates rounds; do cmp "$out/native/$file.csv" "$out/$cpu/$file.csv"; done
done

status=0
qemu-x86_64 -cpu Nehalem "$program" duel human orc --backend avx2 || status=$?
test "$status" -eq 3
