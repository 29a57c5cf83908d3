#!/usr/bin/env bash
# One row for each doubling, each close to the closed form.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

same "$(meander bench transitions 32 | awk 'NR > 1 && NF == 5 && $3 < 1e-13 { printf "%s ", $1 }')" \
    "2 4 8 16 32 "
fails 2 "power of two" meander bench transitions 48
fails 2 "power of two" meander bench transitions 8192
fails 2 "'walks'" meander bench walks 8
fails 2 "bench needs" meander bench transitions
