#!/usr/bin/env bash
# The example of docs/library.md agrees with the command.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

meander generate 40x30 --seed 7 -o same.maze
same "$("$(dirname "$1")/tests/library_example")" "$(meander solve same.maze --json | jq .length) steps"
meander render same.maze --format png | cmp - maze.png
