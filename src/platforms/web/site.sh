#!/bin/sh
# What `make web` runs: packs a game with this checkout's thud, builds it with love.js, and adds the module.
#   site.sh [--release] CORE_WASM GAME SITE
set -eu
root=$(cd "$(dirname "$0")/../../.." && pwd)

fail() {
  echo "make web: $*" >&2
  exit 1
}

# The compat build needs no special headers from the server.
kind=--compatibility
if [ "$1" = --release ]; then kind= && shift; fi
wasm=$1 game=$2 site=$3

[ -n "$game" ] || fail "name a game, as GAME=folder or as one of: $(cd "$root/examples" && echo */main.lua | sed 's|/main.lua||g')"
[ -f "$game/main.lua" ] || [ ! -f "$root/examples/$game/main.lua" ] || game=$root/examples/$game
[ -f "$game/main.lua" ] || fail "there is no $game/main.lua"
command -v zip >/dev/null || fail "zip is not installed"
game=$(cd "$game" && pwd)
if grep -Eqs '^[^-]*modules\.audio *= *false' "$game/conf.lua"; then
  fail "$game/conf.lua turns the audio module off, and love.js crashes without it. Remove that line."
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The game's own thud folder gives way to this one, whose Lua matches the module. Its binaries would only slow the page.
native=$(cd "$game" && find -L . -path '*/thud/native.lua' ! -path '*/.*' | head -n 1)
folder=$(dirname "${native:-./thud/native.lua}" | cut -c3-)
mkdir -p "$work/game/$folder" "$work/thud/bin/web" "$work/thud/web"
cp -R "$root/lua/thud/." "$work/game/$folder"
(cd "$game" && zip -qr "$work/game.love" . -x '.*' '*/.*' "$folder/*")
(cd "$work/game" && zip -qr ../game.love . -x "$folder/types/*")

# love.js wants its first memory, in pages of 64 KB, to hold the whole game. It grows from there.
memory=$((($(wc -c <"$work/game.love") / 65536 + 1024) * 65536))
node "$root/node_modules/love.js/index.js" $kind --title="${game##*/}" --memory $memory "$work/game.love" "$work/site"
cat "$root/src/platforms/web/page.css" >>"$work/site/theme/love.css"

cp "$wasm" "$work/thud/bin/web/core.wasm"
cp "$root"/src/platforms/web/*js "$work/thud/web"
node "$work/thud/web/add.mjs" "$work/site" >/dev/null

rm -rf "$site" "$site.zip" && mkdir -p "$(dirname "$site")"
(cd "$work/site" && zip -qr ../site.zip .)
mv "$work/site" "$site" && mv "$work/site.zip" "$site.zip"
echo "$site is the site. Upload $site.zip to itch.io, or look at it with: python3 -m http.server -d $site"
