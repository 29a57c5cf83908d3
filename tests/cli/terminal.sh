#!/usr/bin/env bash
# A drawing that wraps in the terminal is explained, and no other.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

in_columns() { on_terminal "stty cols $1; meander $2"; }

meander generate 27x2 --seed 1 -o wide.maze
for request in "generate 27x2" "render wide.maze" "generate 40x2 --region 1,0,27x1"; do
    contains "$(in_columns 81 "$request")" "27 cells wide and this terminal fits 26"
    [[ $(in_columns 82 "$request") != *wrap* ]]
done
[[ $(in_columns 80 "generate 27x2 -o wide.png") != *wrap* ]]
[[ $(in_columns 80 "generate 27x2 --format json") != *wrap* ]]
