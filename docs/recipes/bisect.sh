#!/bin/sh
# For `git bisect run`: is this commit's engine wrong, or slower than a good one?
# usage: bisect.sh BUILD_COMMAND GOOD_ENGINE ENGINE [GATE_OPTION]...
[ $# -ge 3 ] || { echo "usage: $0 BUILD_COMMAND GOOD_ENGINE ENGINE [GATE_OPTION]..." >&2; exit 255; }
build=$1 good=$2 engine=$3
shift 3

sh -c "$build" || exit 125
perftd gate --base "$good" --head "$engine" "$@"
case $? in
    0) exit 0 ;;
    1) exit 1 ;;
    3) exit 125 ;; # undecided: git skips this commit
    *) exit 255 ;; # bad usage, or interrupted: git stops
esac
