#!/bin/sh
# Run Caddy with the Caddyfile beside this script. Arguments go to `caddy run`.
set -eu
# The site accepts an address with a closing slash, but Caddy would then pass on the first page and no other.
SITE_URL=$(printf %s "$SITE_URL" | sed 's/[[:space:]]//g; s|/*$||')
export SITE_URL
exec caddy run --adapter caddyfile --config "$(dirname -- "$0")/Caddyfile" "$@"
