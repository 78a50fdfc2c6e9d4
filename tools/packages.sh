#!/bin/sh
# Names or installs the Debian packages that are missing for some groups of needs.
# Usage: tools/packages.sh check|install GROUP...
#
# It looks for the things themselves, not for packages, so the check holds on any Linux.
set -eu
PATH=$PATH:/usr/sbin

# Group, package, and how to tell that it is there.
needs="
module   gcc                    program ${CC:-cc}
module   libc6-dev              header stdio.h
module   pkg-config             program ${PKG_CONFIG:-pkg-config}
module   lua5.4                 program ${LUA:-lua5.4}
module   zlib1g-dev             library zlib
module   libpng-dev             library libpng
module   libcgif-dev            library cgif
module   libmd-dev              library libmd
module   libacl1-dev            library libacl
module   libunistring-dev       header uniconv.h
program  liblua5.4-dev          library lua5.4
program  libedit-dev            library libedit
program  libzmq3-dev            header zmq.h
scripts  lua-argparse           rock argparse
scripts  lua-dkjson             rock dkjson
solver   cadical                solver -
plots    librsvg2-bin           program rsvg-convert
plots    fonts-dejavu-core      font DejaVuSans.ttf
test     lua-busted             rock busted.runner
test     tmux                   program tmux
test     acl                    program setfacl
golly    golly                  program bgolly
arm      gcc-aarch64-linux-gnu  program aarch64-linux-gnu-gcc
arm      libc6-dev-arm64-cross  file /usr/aarch64-linux-gnu/include/stdio.h
arm      qemu-user              program qemu-aarch64
jupyter  python3-jupyter-kernel-test python jupyter_kernel_test
jupyter  python3-nbclient       python nbclient
browser  chromium               program ${CHROMIUM:-chromium}
lint     clang-format           program clang-format
lint     clang-tidy             program clang-tidy
lint     lua-check              program luacheck
lint     black                  program black
lint     pyflakes3              program pyflakes3
fuzz     clang                  program clang
fuzz     libclang-rt-dev        fuzzer -
cluster  slurm-wlm              program slurmctld
cluster  munge                  program munged
cluster  parallel               program parallel
coverage gcovr                  program gcovr
clang    clang                  program clang
rock     git                    program git
rock     luarocks               program luarocks
npm      npm                    program npm
"

program() { command -v "$1"; }
file() { test -e "$1"; }
header() { echo "#include <$1>" | ${CC:-cc} -E -; }
fuzzer() { ls "$(clang -print-runtime-dir)"/libclang_rt.fuzzer*; }
solver() { program cadical || program cryptominisat5; }
font() { find /usr/share/fonts /usr/local/share/fonts -name "$1" | grep .; }
python() { ${PYTHON:-/usr/bin/python3} -c "import $1"; }
library() { ${PKG_CONFIG:-pkg-config} --exists "$1"; }
rock() { ${LUA:-lua5.4} -e "assert(package.searchpath('$1', package.path))"; }

missing_for() {
  echo "$needs" | while read -r group package kind name _; do
    case " $* " in
    *" $group "*) "$kind" "$name" </dev/null >/dev/null 2>&1 || printf ' %s' "$package" ;;
    esac
  done
}

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

action=$1
shift
missing=$(missing_for "$@")
[ -n "$missing" ] || exit 0

if [ "$action" = check ]; then
  case $1 in
  module | scripts | solver | plots) advice="make setup" ;;
  *) advice="tools/packages.sh install $*" ;;
  esac
  fail "Missing packages:$missing" "On Debian or Ubuntu, '$advice' installs them."
fi

program apt-get >/dev/null || fail "There is no apt-get here. Install your system's equivalents of:$missing"
[ "$(id -u)" = 0 ] || program sudo >/dev/null || fail "There is no sudo here. As root, run: apt-get install$missing"
as_root apt-get update -qq || echo "Going on with the package lists that are here." >&2
# Ubuntu 22.04 has only the other SAT solver.
LC_ALL=C apt-cache policy cadical | grep -q 'Candidate: [0-9]' ||
  missing=$(echo "$missing" | sed 's/ cadical/ cryptominisat/')
echo "Installing:$missing"
# shellcheck disable=SC2086 # one word for each package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
missing=$(missing_for "$@")
[ -z "$missing" ] || fail "Installed, but not usable with Lua 5.4 or this compiler:$missing"
