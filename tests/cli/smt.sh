#!/usr/bin/env bash
# The choice of solver, and the SMT-LIB file.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# The ends have one colour of the checkerboard, so a planar path misses a cell.
printf '%s\n' 'S###' '####' '####' '###T' >square.txt
for solver in auto smt; do
    meander pattern --grid square.txt --solver "$solver" --seed 1 -o square.json
    same "$(jq -c '[.coverage, .upper_bound]' square.json)" '[15,15]'
    fails 3 "(proven)" meander pattern --grid square.txt --solver "$solver" --min-coverage 16 \
        --seed 1 -o square.json
done
fails 2 "auto or smt" meander pattern --grid square.txt --solver z4 --seed 1 -o square.json
fails 2 "time-limit" meander pattern --grid square.txt --time-limit 1 --seed 1 -o square.json

same "$(meander pattern --grid square.txt --min-coverage 15 --emit-smt alone.smt2)" ""
same "$(z3 alone.smt2)" sat

status=0
meander pattern --grid square.txt --min-coverage 16 --emit-smt kept.smt2 -o none.png || status=$?
same "$status" 3
same "$(z3 kept.smt2)" unsat
[[ ! -e none.png ]]
