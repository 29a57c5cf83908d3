#!/usr/bin/env bash
# The bytes depend on neither the thread count nor the kernel.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

for request in "1500x1100" "97x61 --block 8"; do
    read -ra words <<<"$request --seed 3"
    for format in maze pbm; do
        meander generate "${words[@]}" --threads 1 -o "one.$format"
        for threads in 2 5; do
            meander generate "${words[@]}" --threads "$threads" -o "other.$format"
            cmp "one.$format" "other.$format"
        done
        MEANDER_CPU=generic meander generate "${words[@]}" -o "other.$format"
        cmp "one.$format" "other.$format"
    done
    meander check one.maze --threads 3
done
