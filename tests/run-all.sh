#!/usr/bin/env bash
# Runs every spec with the given program, and ends with one line of totals. The fault tests collect
# garbage thousands of times, which is much faster in a small heap, so they get a process of their own.
# The specs that mostly wait for a terminal follow them, beside the rest.
set -uo pipefail
life=$1
logs=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$logs"' EXIT
# Under a sanitizer the manual's examples take minutes, and reach little that other specs do not.
apart="faults/|repl/|viewer/${SANITIZER:+|docs_spec|manual_spec}"
mapfile -t others < <(find tests -name '*_spec.lua' | grep -Ev "^tests/($apart)" | sort)

{
  "$life" tests/run.lua tests/faults
  faults=$?
  "$life" tests/run.lua tests/repl tests/viewer && exit "$faults"
} >"$logs/beside" 2>&1 &
beside=$!
"$life" tests/run.lua "${others[@]}" 2>&1 | tee "$logs/others"
status=$?
wait "$beside" || status=$?
cat "$logs/beside"
echo
cat "$logs"/* | awk '/^[0-9]+ passed, [0-9]+ failed/ { passed += $1; failed += $3 }
  END { print passed " passed, " failed " failed" }'
exit "$status"
