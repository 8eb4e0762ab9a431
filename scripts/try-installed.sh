#!/usr/bin/env bash
# Tries the perftd on PATH as a new user would: from another folder, with an empty home and no settings.
set -euo pipefail
HOME=$(mktemp -d)
export HOME XDG_RUNTIME_DIR=$HOME
unset PERFTD_DB PERFTD_SOCKET XDG_DATA_HOME
cd /

perftd serve 2>"$HOME/serve.log" &
daemon=$!
trap 'kill $daemon; wait $daemon || true; rm -rf "$HOME"' EXIT
for _ in {1..200}; do
    perftd job list >/dev/null 2>&1 && break
    sleep 0.1
done

perftd verify
perftd job submit kiwipete 5 >/dev/null
job=$(perftd job wait 1 --json)
[[ $job == *'"nodes":"193690690"'* && $job == *'"verdict":"match"'* ]] || {
    echo "The daemon answered: $job" >&2
    exit 1
}
echo "verify and the daemon work for $(id -un)."
