#!/bin/sh
# Make sure that the browser tests have a Chromium. Usage: browser.sh [PYTHON]
# conftest.py looks in the same places: $HALFSTREET_BROWSER, then PATH, then Playwright's own.
set -e

[ -n "$HALFSTREET_BROWSER" ] && exit 0
for name in chromium chromium-browser google-chrome google-chrome-stable; do
    command -v "$name" >/dev/null && exit 0
done

if [ "$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium fonts-dejavu-core
else
    "${1:-.venv/bin/python}" -m playwright install chromium
fi
