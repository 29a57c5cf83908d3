#!/usr/bin/env bash
# What info and solve print.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

meander generate 7x3 --seed 5 --block 2 -o small.maze
same "$(meander info small.maze --json |
    jq -c '[.width, .height, .cells, .seed, .method, .uniform, .block, .entrance, .exit]')" \
    '[7,3,21,"5","exact",true,2,[0,0],[6,2]]'
same "$(meander info small.maze | sed -n 1,2p)" $'width: 7\nheight: 3'

meander solve small.maze --json --cells >solved.json
same "$(jq -c .solution solved.json)" \
    "$(meander render small.maze --solution --format json | jq -c .solution)"
same "$(jq -c '[.from, .to, (.solution | length) - .length]' solved.json)" '[[0,0],[6,2],1]'
same "$(meander solve small.maze --from 3,1 --to 3,1 --json | jq .length)" 0

# A corridor has only one maze, so its answers are known.
meander generate 1x1000000 --seed 1 -o corridor.maze
same "$(ulimit -s 256 && meander solve corridor.maze)" $'from: [0, 0]\nto: [0, 999999]\nlength: 999999'
same "$(meander solve corridor.maze --from 0,7 --to 0,5 --cells)" $'0,7\n0,6\n0,5'
same "$(meander solve corridor.maze --from 0,7 --to 0,5 --json | jq -c .)" \
    '{"from":[0,7],"to":[0,5],"length":2}'
