#!/usr/bin/env bash
# The playable page in headless Chromium: a script that is added to it plays the solution.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# shellcheck source=tests/support/browser.sh
source "$support/browser.sh"

# Usage: play PAGE keys|mouse|touch|cheat
play() {
    {
        cat "$1"
        echo "<script>const how = \"$2\";"
        cat "$support/player.js"
        echo "</script>"
    } >played.html
    load_page "file://$PWD/played.html" | grep -o '<body[^>]*>'
}

# Usage: won_in PAGE.json
won_in() {
    echo "data-report=\"Solved in $(jq '.solution | length - 1' "$1") steps"
}

title='</title><b>@MAZE@ & "Co"'
meander generate 9x7 --seed 1 --title "$title" -o plain.html --answer plain.json
same "$(xmllint --html --xpath 'string(//h1)' plain.html 2>/dev/null)" "$title"
same "$(grep -ciE 'https?:|src=' plain.html || true)" 0
contains "$(play plain.html keys)" "$(won_in plain.json)"
contains "$(play plain.html cheat)" 'data-state="playing" data-at="0,0"'

# This one is larger than the window, so the view must follow the player.
meander generate 90x70 --seed 1 --weave --density 60 -o weave.html --answer weave.json
same "$(jq '[.cells as $cells | .solution[] | $cells[.[1]][.[0]]] | max > 15' weave.json)" true
for how in keys mouse touch; do
    contains "$(play weave.html $how)" "$(won_in weave.json)"
done

meander pattern --text Hi --width 40 --seed 1 -o word.html --answer word.json
result=$(play word.html keys)
contains "$result" "$(won_in word.json)"
contains "$result" 'data-revealed="true"'
fails 2 "whole maze" meander generate 9x9 --region 0,0,3x3 -o part.html
