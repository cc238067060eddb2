# What every script in .ci/steps starts with: the project's root, an empty $scratch folder outside it, and helpers.
set -eu
cd "$(dirname "$0")/../.."
root=$PWD
. .ci/packages.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A step must find thud only where it has put it.
unset LUA_PATH LUA_CPATH LUA_INIT
if [ -z "${THUD_DATA:-}" ] && [ -d ../shared/data ]; then export THUD_DATA="$root/../shared/data"; fi

fail() {
  echo "$*" >&2
  exit 1
}

# files REGEX: the matching files of the project, committed or not.
files() {
  find . \( -path ./build -o -path ./.git -o -path ./node_modules \) -prune -o -type f -print | cut -c3- | grep -E "$1" | sort
}

# prints TEXT COMMAND...: the command succeeds, and its output holds the text.
prints() {
  text=$1
  shift
  output=$("$@" 2>&1) || fail "$* failed: $output"
  case $output in *"$text"*) ;; *) fail "$* should print '$text', but printed: $output" ;; esac
}

# refuses TEXT COMMAND...: the command exits with status 1, so neither a success nor a crash, and says why.
refuses() {
  text=$1
  shift
  status=0
  output=$("$@" 2>&1) || status=$?
  [ $status = 1 ] || fail "$* should exit with 1, not $status: $output"
  case $output in *"$text"*) ;; *) fail "$* should print '$text', but printed: $output" ;; esac
}

# side_by_side 'COMMAND' 'COMMAND': runs both at once, and fails if either does. The second one's output waits.
side_by_side() {
  eval "$2" >"$scratch/second" 2>&1 &
  status=0
  eval "$1" || status=1
  wait $! || status=1
  cat "$scratch/second"
  return $status
}

# with_tree TREE VERSION COMMAND...: runs it with the modules of a LuaRocks tree.
with_tree() {
  share=$1/share/lua/$2 lib=$1/lib/lua/$2
  shift 2
  LUA_PATH="$share/?.lua;$share/?/init.lua;;" LUA_CPATH="$lib/?.so;;" "$@"
}

# The last line that examples/level.lua prints.
LEVEL_END="stopped at 228, 68 with 2 coins"
