#!/usr/bin/env bash
# The viewer's server, asked by curl and by a headless browser.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/browser.sh
source "$support/browser.sh"

server=
trap '[[ -z $server ]] || kill -KILL "$server"; rm -rf "$scratch"' EXIT

# Sets server and url.
start() {
    rm -f address
    mkfifo address
    meander view "$@" >address 2>log &
    server=$!
    read -r url <address
}

stop() {
    kill -INT "$server"
    wait "$server"
    server=
}

get() {
    curl --silent --noproxy '*' --globoff --path-as-is --max-time 120 "${@:2}" "$url$1"
}

code() {
    get "$@" --output body --write-out '%{http_code}'
}

await() {
    until [[ $(get state.json | jq -r .stage) =~ done|failed ]]; do sleep 0.05; done
    same "$(get state.json | jq -r .stage)" "$1"
}

page() {
    load_page "$url$1"
}

meander generate 100x60 --seed 3 -o a.maze
fails 2 "--port takes a number" meander view a.maze --port 65536
fails 2 "--port takes a number" meander view a.maze --port -1

start a.maze
[[ $url =~ ^http://127\.0\.0\.1:([0-9]+)/$ ]] || fail "the address is $url"
port=${BASH_REMATCH[1]}
fails 1 "cannot listen on port $port" meander view a.maze --port "$port"
await "done"
steps=$(meander solve a.maze --json | jq .length)
same "$(get state.json | jq -c '[.width, .height, .exit, .steps]')" "[100,60,[99,59],$steps]"

for tile in plain/6/0/0 plain/6/26/16 solved/3/1/1 solved/0/2/2 solved/-33/1/1; do
    same "$(code "tiles/$tile.png")" 200
    contains "$(head -c 4 body)" PNG
done
for tile in 6/27/0 6/0/17 7/1/1 -34/1/1 -33/999999999999999/1; do
    same "$(code "tiles/plain/$tile.png")" 404
done
for tile in 3/-1/1 3/1/-1 3/+1/1 3/1 3//1 3/1/1/1 x/1/1 3/1.5/1 3/%201/1 --3/1/1 4294967299/1/1 \
    3/18446744073709551617/1 3/1/1.png ../../a.maze 3/1/1.png%00; do
    same "$(code "tiles/plain/$tile.png")" 400
done
for path in a.maze ../a.maze %2e%2e/a.maze /view.js view.js/ view.js%00 failure.txt; do
    same "$(code "$path")" 404
done
same "$(code tiles/plain/3/1/1.png --data x)" 405
same "$(code tiles/plain/3/1/1.png --request DELETE)" 405
same "$(code "" --head)" 200
same "$(code "" --header "Host: localhost:$port")" 200
for host in example.com localhost.example.com 127.0.0.1.example.com localhost:1@example.com ""; do
    same "$(code "" --header "Host:${host:+ $host}")" 403
done

dom=$(page "")
contains "$dom" "Solution: $steps steps"
contains "$dom" 'href="#50,30,3"'
[[ $dom =~ \<img[^\>]*tiles/solved/3/1/1.png[^\>]*\> ]] || fail "the first tile is missing"
contains "${BASH_REMATCH[0]}" leaflet-tile-loaded
dom=$(page "#90,7,5,plain")
contains "$dom" "Centre 90,7"
contains "$dom" tiles/plain/5/12/1.png
contains "$dom" 'role="alert"></span>'
stop

# Damage is told, and the server lives on.
meander generate 600x600 --seed 3 -o b.maze
printf 'damage' | dd of=b.maze bs=1 seek=20000 conv=notrunc status=none
start b.maze --port "$port"
await failed
contains "$(get failure.txt)" damaged
same "$(code tiles/plain/-2/1/1.png)" 500
contains "$(<body)" damaged
stop

# A trillion cells: the overview does not wait, and Ctrl-C cuts a slow tile short.
export XDG_CACHE_HOME=$scratch/cache
start 1000000x1000000 --seed 1
{ get tiles/solved/4/30000/30000.png --output slow || true; } &
slow=$!
same "$(code tiles/solved/-11/1/1.png)" 200
contains "$(page "")" "Finding the solution"
stop
wait "$slow"
