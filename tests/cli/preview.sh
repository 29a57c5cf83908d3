#!/usr/bin/env bash
# A preview shows the cells of the maze, and its text is a grid.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

meander pattern --text Hi --preview -o hi.TXT
meander pattern --grid hi.TXT --preview | cmp - hi.TXT
meander pattern --grid hi.TXT --seed 1 -o grid.json
meander pattern --text Hi --seed 1 -o text.json
same "$(jq -c '[.width, .height, .entrance, .exit]' grid.json)" \
    "$(jq -c '[.width, .height, .entrance, .exit]' text.json)"

meander pattern --text Hi --preview -o hi.png
meander pattern --image hi.png --width 40 --preview -o again.txt
same "$(wc -L <again.txt)" 40

fails 2 "png or txt" meander pattern --text Hi --preview -o hi.svg
fails 2 "blank" meander pattern --text " " --preview -o hi.png
fails 1 "not an image" meander pattern --image hi.TXT --preview -o hi.png
