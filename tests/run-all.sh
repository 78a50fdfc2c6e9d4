#!/usr/bin/env bash
# Runs every spec with the given program, and ends with one line of totals. The fault tests collect
# garbage thousands of times, which is much faster in a small heap, so they get a process of their own.
set -uo pipefail
life=$1
logs=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$logs"' EXIT
mapfile -t others < <(find tests -name '*_spec.lua' ! -path 'tests/faults/*' | sort)

"$life" tests/run.lua tests/faults >"$logs/faults" 2>&1 &
faults=$!
"$life" tests/run.lua "${others[@]}" 2>&1 | tee "$logs/others"
status=$?
wait "$faults" || status=$?
cat "$logs/faults"
echo
cat "$logs"/* | awk '/^[0-9]+ passed, [0-9]+ failed/ { passed += $1; failed += $3 }
  END { print passed " passed, " failed " failed" }'
exit "$status"
