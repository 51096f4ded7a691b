# Sourced by the other scripts. Leaves them in the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tensorls
preset=${TENSORLS_PRESET:-release}
build_folder=build/$preset

# Hash paths from the root, so that a clone in another folder finds the same objects.
export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# A pattern may be given.
has_package() {
  [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$1" 2>/dev/null) == *ii* ]]
}

# Boost 1.81 or newer. The default of Debian 12 is older, and from 1.86 Boost.Process is a compiled library.
boost_packages() {
  if apt-cache show libboost1.81-dev >/dev/null 2>&1; then
    echo libboost1.81-dev
  elif apt-cache show libboost-process-dev >/dev/null 2>&1; then
    echo libboost-process-dev libboost-filesystem-dev
  else
    echo libboost-dev
  fi
}

# Installs what is missing. An argument is a package, or COMMAND=PACKAGE when any such command will do.
install_packages() {
  local wanted missing=()
  if ! command -v apt-get >/dev/null; then
    echo "This is neither Debian nor Ubuntu. Install these yourself: ${*#*=}" >&2
    return
  fi
  for wanted in "$@"; do
    case $wanted in
      boost) has_package 'libboost1.8[1-5]-dev' || has_package libboost-process-dev || missing+=(boost) ;;
      *=*) command -v "${wanted%=*}" >/dev/null || missing+=("${wanted#*=}") ;;
      *) has_package "$wanted" || missing+=("$wanted") ;;
    esac
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  as_root apt-get update -qq
  read -r -a missing <<<"${missing[*]/#boost/$(boost_packages)}"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

configure() {
  install_packages g++=g++ cmake=cmake ninja=ninja-build ccache=ccache npm=npm python3=python3 ca-certificates \
    boost libcli11-dev libfmt-dev libgmock-dev libgtest-dev libspdlog-dev libtomlplusplus-dev libyaml-dev \
    nlohmann-json3-dev
  if command -v ccache >/dev/null; then
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  fi
  cmake --preset "$preset" --log-level=WARNING
}

build() {
  configure
  cmake --build --preset "$preset" --parallel "$(nproc)" "$@"
}

run_tests() {
  ctest --test-dir "$build_folder" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
}

need_venv() {
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
}

# Makes a venv in the folder and installs what the other arguments tell pip to.
make_venv() {
  need_venv
  python3 -m venv --clear "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}
