#!/bin/sh
# Runs Caddy with these arguments, after rewriting our lists in the form that it reads.
set -eu

one_to_a_line() { printf '%s\n' "$1" | tr -s ',[:space:]' '\n'; }

# A certificate needs a whole name, so Django's .example.com gives example.com, and * nothing.
FREECELL_HOSTS=$(
  one_to_a_line "${FREECELL_HOSTS:-}" | tr '[:upper:]' '[:lower:]' | sed 's/^\.//; /^\**$/d' |
    sort -u | xargs
)
FREECELL_TRUSTED_PROXIES=$(one_to_a_line "${FREECELL_TRUSTED_PROXIES:-}" | xargs)
export FREECELL_HOSTS FREECELL_TRUSTED_PROXIES

if [ -z "$FREECELL_HOSTS" ]; then
  echo "FREECELL_HOSTS must name each host, so that Caddy can get its certificate." >&2
  exit 1
fi
exec caddy "$@"
