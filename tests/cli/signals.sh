#!/usr/bin/env bash
# A signal cancels the work, removes the temporary file and spares the older one.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Signals the command once it has begun to write. The work is so long that it cannot end first.
interrupt() {
    local signal=$1 before
    before=$(ls -A)
    env --default-signal "${@:2}" &
    while [[ $(ls -A) == "$before" ]] && kill -0 $!; do sleep 0.01; done
    kill -s "$signal" $!
    wait $!
}

meander generate 4x4 --seed 1 -o old.maze
meander generate 4x4 --seed 1 -o old.pbm
for signal in INT TERM HUP; do
    fails 1 interrupted interrupt "$signal" meander generate 25000x25000 --threads 2 -o old.maze
done
fails 1 interrupted interrupt INT meander generate 20000x20000 --threads 2 -o old.pbm
fails 1 interrupted interrupt INT meander generate 2x2 --count 10000000 -o many.jsonl
fails 1 interrupted interrupt INT meander generate 200x200 --count 10000 -o many.maze
