# shellcheck shell=bash
# Shared by the scripts: where builds go, and installing what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/atlan-build
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}
export PATH=$PATH:$HOME/.cargo/bin:$cache/tools/bin:$cache/ollama/bin

say() { printf '==> %s\n' "$*" >&2; }
fail() {
  printf '%s\n' "$*" >&2
  exit 1
}
has() { command -v "$1" >/dev/null; }

# Installs Debian packages. On other systems it can only name them.
need_packages() {
  local package missing=() as_root=()
  if ! has apt-get; then
    say "This needs your system's equivalents of: $*"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID)); then
    has sudo || fail "These packages are missing; install them as root: ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

# from_conda_forge FOLDER SPEC… installs into $cache/FOLDER.
from_conda_forge() {
  local installer
  installer=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "$2 is missing; install it, or install micromamba so that it can be fetched from conda-forge."
  say "Installing ${*:2} from conda-forge"
  "$installer" create -y -q -p "$cache/$1" -c conda-forge "${@:2}" >&2
}

need_compilers() {
  has cargo || fail "Rust is missing; install 1.95 or later from https://rustup.rs."
  need_packages build-essential ca-certificates clang cmake libclang-dev pkg-config
}

# Reading pictures and reading aloud.
need_senses() { need_packages espeak-ng tesseract-ocr tesseract-ocr-eng tesseract-ocr-chi-sim; }

need_ui() {
  has npm || fail "Node is missing; install 20.19 or later from https://nodejs.org."
  need_packages libasound2-dev fonts-noto-cjk
  if [[ ! $root/ui/node_modules/.package-lock.json -nt $root/ui/package-lock.json ]]; then
    say "Installing the UI's npm packages"
    npm --prefix "$root/ui" ci --no-audit --no-fund >&2
  fi
}

need_window() {
  need_ui
  need_packages libgtk-3-dev libwebkit2gtk-4.1-dev
  # A fresh bundle would make Cargo build the app again.
  if [[ ! -f $root/ui/dist/index.html || $(find "$root/ui" \( -name node_modules -o -name 'dist*' \) -prune -o -type f -newer "$root/ui/dist/index.html" -print) ]]; then
    npm --prefix "$root/ui" run --silent build >&2
  fi
}
