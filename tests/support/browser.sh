# shellcheck shell=bash
# Sourced after cli.sh.

# Usage: load_page URL
# Prints the page as it is once its scripts have run.
load_page() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --no-proxy-server
        --user-data-dir="${scratch:?}/browser" --window-size="1000,800" --virtual-time-budget=5000)
    ((EUID != 0)) || flags+=(--no-sandbox)
    timeout 120 chromium "${flags[@]}" --dump-dom "$1" 2>browser.log
}
