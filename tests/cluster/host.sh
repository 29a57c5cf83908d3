#!/usr/bin/env bash
# The library works inside a program's own MPI: see host.c.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

mpirun -n 2 "$(dirname "$1")/tests/cluster_host"
meander generate 700x300 --seed 0 -o one.maze
cmp one.maze first.maze
cmp one.maze second.maze
