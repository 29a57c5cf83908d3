#!/usr/bin/env bash
# Regions and solutions from a size and a seed are those of the stored maze.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

meander generate 2500x2100 --seed 5 -o whole.maze
same "$(meander solve 2500x2100 --seed 5 --from 2400,7 --cells | cksum)" \
    "$(meander solve whole.maze --from 2400,7 --cells | cksum)"
meander render whole.maze --region 2000,1990,100x100 -o stored.pbm
meander generate 2500x2100 --seed 5 --region 2000,1990,100x100 -o made.pbm
cmp stored.pbm made.pbm
[[ ! -e $XDG_CACHE_HOME ]] || fail "a small maze was cached"

region=(meander generate 20000x17000 --seed 5 --region "100,100,50x50" --format pbm -o -)
plain=$(MEANDER_CACHE_MIB=0 "${region[@]}" | cksum)
[[ ! -e $XDG_CACHE_HOME ]] || fail "a cache of no size was made"
same "$("${region[@]}" | cksum)" "$plain"
[[ -n $(ls "$XDG_CACHE_HOME/meander") ]] || fail "nothing was cached"
same "$("${region[@]}" | cksum)" "$plain"
same "$(XDG_CACHE_HOME=$PWD/whole.maze "${region[@]}" 2>"$scratch/note" | cksum)" "$plain"
contains "$(<"$scratch/note")" "without a cache"
same "$(MEANDER_CACHE_MIB=4G "${region[@]}" 2>"$scratch/note" | cksum)" "$plain"
contains "$(<"$scratch/note")" "set MEANDER_CACHE_MIB to a number"

fails 2 "--seed" meander solve 2500x2100
fails 2 "a stored maze has its own" meander solve whole.maze --seed 5
fails 2 "at most 4000000000000 cells" meander solve 2000001x2000000 --seed 5
