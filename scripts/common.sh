# shellcheck shell=bash
# Shared by the scripts beside it. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)
if command -v nproc >/dev/null; then cores=$(nproc); fi
is_debian_12() { grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; }
# Debian's modules belong to Debian's Python, which need not be the first on the path.
if is_debian_12; then python=/usr/bin/python3; else python=$(command -v python3 || echo python3); fi
python=${SANDTABLE_PYTHON:-$python}

# install_packages JOB...: installs what packages.txt lists for these jobs.
install_packages() {
  local packages missing=() package
  read -ra packages <<<"$(awk -v jobs=" $* " 'NF && index(jobs, " " $1 " ") { $1 = ""; printf "%s", $0 }' "$root/scripts/packages.txt")"
  if ! is_debian_12; then
    if [[ ! -x $root/build/sandtable || $* != build ]]; then
      echo "This is not Debian 12, so nothing is installed for you. You need these, by their Debian names:" >&2
      echo "  ${packages[*]}" >&2
    fi
    return
  fi
  for package in "${packages[@]}"; do
    # Other builds of Node.js bring their own npm, and conflict with Debian's.
    [[ $package == npm ]] && command -v npm >/dev/null && continue
    dpkg-query --show --showformat '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  echo "Installing with apt-get: ${missing[*]}" >&2
  "${apt[@]}" update >&2
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1
  shift
  # Make leaves a core idle between targets. A folder that is already configured keeps its tool.
  CMAKE_GENERATOR=${CMAKE_GENERATOR:-$(command -v ninja >/dev/null && echo Ninja || echo Unix Makefiles)} \
    cmake -S "$root" -B "$root/$folder" --log-level=WARNING "$@" >/dev/null
}

# build FOLDER [TARGET]
build() {
  cmake --build "$root/$1" --parallel "$cores" --target "${2:-all}" >&2
}

# Build folders that are configured from here on share their compiler's work, if they lie side by side.
use_compiler_cache() {
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CCACHE_DIR=${CCACHE_DIR:-$root/build-cache}
}

# Warnings are errors in CI only, so that a newer compiler cannot stop a user's build.
configure_everything() {
  configure build -DSANDTABLE_{TESTS,BENCHMARKS,PYTHON_PACKAGE}=ON "-DPython_EXECUTABLE=$python" "-DSANDTABLE_WERROR=${CI:-OFF}"
}

# configure_sanitized NAME SANITIZERS [BUILD_TYPE]. These are Clang builds, so they also show that the code is not tied to GCC.
configure_sanitized() {
  configure "build-$1" -DCMAKE_CXX_COMPILER=clang++-16 "-DCMAKE_BUILD_TYPE=${3:-None}" \
    "-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS" "-DSANDTABLE_SANITIZE=$2" \
    -DSANDTABLE_{BENCHMARKS,HTML,CUDA,MPI}=OFF -DSANDTABLE_WERROR=ON
}

# conda_forge NAME PACKAGE...: puts what Debian lacks on the path, from build-app/tools/NAME.
conda_forge() {
  local prefix=$root/build-app/tools/$1
  PATH=$prefix/bin:$PATH
  [[ ! -d $prefix/bin ]] || return 0
  command -v micromamba >/dev/null || { echo "This needs $1 on the path, or micromamba to fetch it." >&2 && exit 3; }
  echo "Installing with micromamba: ${*:2}" >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2
}

library_sources=$root/build-app/tools/sources

# download_sources PACKAGE...: puts Debian's archives of their source in $library_sources. The system's own list of sources is left alone.
download_sources() {
  local work
  work=$(mktemp -d)
  mkdir -p "$work/lists/partial" "$library_sources"
  # shellcheck disable=SC2016  # These are apt's own placeholders.
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' 'Component: main' | head -n 1 |
    sed 's|.*|deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & bookworm main|' >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
  (cd "$work" && "${apt[@]}" update && "${apt[@]}" source --download-only "$@") >&2
  mv "$work"/*_*.* "$library_sources"
  rm -rf "$work"
}

# The libraries that are more than headers. One that is there already may be someone's own, so it is left alone.
unpack_library_sources() {
  local missing=() library part
  for library in boost1.74 fmtlib libcsv utf8proc; do
    [[ -e $library_sources/$library ]] || missing+=("$library")
  done
  ((${#missing[@]} > 0)) || return 0
  download_sources "${missing[@]}"
  for library in "${missing[@]}"; do
    [[ $library == boost* ]] && part='*/libs/program_options/src' || part='*'
    tar --extract --file "$library_sources/$library"_*.orig.tar.?z "--one-top-level=$library_sources/$library.part" \
      --strip-components 1 --wildcards "$part"
    mv "$library_sources/$library"{.part,}
  done
}

# It takes Emscripten from the path, or else from conda-forge.
configure_webassembly() {
  command -v emcmake >/dev/null || conda_forge emscripten emscripten=4.0.9
  unpack_library_sources
  emcmake cmake -S "$root" -B "$root/build-app" --log-level=WARNING "-DSANDTABLE_LIBRARY_SOURCES=$library_sources" \
    -DSANDTABLE_{TESTS,BENCHMARKS,HTML,CUDA,MPI}=OFF "-DSANDTABLE_WERROR=${CI:-OFF}" >/dev/null
}
