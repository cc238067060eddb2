# Installs what a script lacks, on Debian and Ubuntu. Sourced from the project's root.

BUILD_PACKAGES="gcc libc6-dev make pkg-config lua5.4 liblua5.4-dev"
LUAJIT_PACKAGES="luajit libluajit-5.1-dev"
TEST_PACKAGES="$BUILD_PACKAGES $LUAJIT_PACKAGES lua-busted lua-expat lua-dkjson lua-zlib lua-filesystem libzstd-dev"
LOVE_PACKAGES="love xvfb xauth libgl1-mesa-dri"

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "There is no sudo here. Run this as root, then try again: $*" >&2
    return 1
  fi
}

# need PACKAGE...
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed for you. It takes your system's form of: $*" >&2
    return 0
  fi
  missing=
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed$' || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing$missing"
  # One unreachable repository fails the update, though the others may have all that is needed.
  as_root apt-get update -qq || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
}

# need_tool PROGRAM VERSION: puts on PATH a program that Debian lacks, from conda-forge.
need_tool() {
  PATH="$PWD/build/tools/$1/bin:$PATH"
  if { "$1" --version || "$1" -v || "$1" version; } 2>/dev/null | grep -qF "$2"; then return 0; fi
  if ! command -v micromamba >/dev/null; then
    echo "Install $1 $2, or micromamba to have it fetched." >&2
    return 1
  fi
  micromamba create -q -y -p "$PWD/build/tools/$1" -c conda-forge "$1=$2"
  hash -r
}

need_zig() { need_tool zig "$(sed -n 's/^ZIG_VERSION = //p' src/platforms/dist.mk)"; }

# Puts on PATH the tools of package.json.
need_node() {
  command -v npm >/dev/null || need nodejs npm
  make -s node_modules/.package-lock.json >/dev/null
  PATH="$PWD/node_modules/.bin:$PATH"
}

# private_apt FOLDER ARGUMENT...: apt-get with lists of its own, which leaves the machine's as they are.
private_apt() (
  mkdir -p "$1/lists/partial" && cd "$1" && shift
  apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
)

# need_foreign ARCHITECTURE PACKAGE...: unpacks another processor's packages into build/foreign/ARCHITECTURE.
need_foreign() (
  arch=$1 && shift
  [ ! -d "build/foreign/$arch" ] || exit 0
  apt=build/foreign/apt-$arch foreign="-o APT::Architecture=$arch -o APT::Architectures=$arch -o Dir::State::Status=/dev/null"
  private_apt "$apt" $foreign update || true
  private_apt "$apt" $foreign download "$@"
  for package in "$apt"/*.deb; do dpkg-deb -x "$package" "$apt/root"; done
  mv "$apt/root" "build/foreign/$arch"
)

# need_source PACKAGE: unpacks the distribution's source of it into build/sources/PACKAGE. Most machines have no deb-src
# lines, so it writes its own.
need_source() (
  [ ! -d "build/sources/$1" ] || exit 0
  need dpkg-dev
  apt="$PWD/build/sources/apt"
  mkdir -p "$apt/parts"
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
    [ ! -f "$list" ] || sed 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$apt/parts/${list##*/}"
  done
  source_apt() { private_apt "$apt" -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$apt/parts" "$@"; }
  source_apt update || true
  source_apt source --download-only "$1"
  (cd "$apt" && dpkg-source -x "$1"_*.dsc "../$1" >/dev/null)
)
