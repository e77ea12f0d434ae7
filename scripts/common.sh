# shellcheck shell=bash disable=SC2034
# What the scripts share: the lists of Debian packages, installing them, and building.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sconce

build_packages=(
  g++ cmake ninja-build ccache pkg-config dpkg-dev file
  libvulkan-dev glslc mesa-vulkan-drivers
  libglm-dev libmeshoptimizer-dev libdraco-dev libsimdjson-dev
  libspng-dev libjpeg-dev libwebp-dev libzstd-dev zlib1g-dev libtinyexr-dev libutf8proc-dev
  libcli11-dev nlohmann-json3-dev libglfw3-dev libimgui-dev libstb-dev libfontconfig-dev fonts-inter
  python3-numpy
)
test_packages=(
  libgtest-dev libgmock-dev libbenchmark-dev
  vulkan-validationlayers libsdl2-dev libembree-dev libtinygltf-dev locales xvfb xauth xdotool
  weston libwayland-dev wayland-protocols python3-pil blender
)
mingw_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev lld nasm xz-utils)
# Without the preloader, Linux now and then puts a process's heap where Wine needs the shared user data, and it cannot start.
wine_packages=(wine wine64 wine64-preloader xvfb xauth xdotool python3-pil)
lint_packages=(git clang-format clang-tidy mypy flake8 shellcheck)

# Installs those of the named packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. It needs what Debian calls: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing: ${missing[*]}" >&2
  local installer=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  # One broken source fails the update, though the others may have all that is needed.
  "${installer[@]}" update >&2 || true
  "${installer[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# use_private_apt deb|deb-src SUITE: sets the array `apt` to an apt-get that knows only that suite of the mirror that
# this release of Debian comes from. It keeps all in the working directory, needs no root and changes nothing else.
use_private_apt() {
  local mirror
  # shellcheck disable=SC2016 # The format is apt's to expand.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $(debian_release)" \
    'Component: main' | sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "apt's sources name no mirror of $(debian_release), from which to fetch $2." >&2
    return 1
  fi
  mkdir -p lists/partial parts
  echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $2 main" >sources.list
  # The system's hooks would refresh the system's caches, and apt's own user cannot enter a private folder.
  printf '%s\n' '#clear APT::Update::Pre-Invoke;' '#clear APT::Update::Post-Invoke;' \
    '#clear APT::Update::Post-Invoke-Success;' "APT::Sandbox::User \"$(id -un)\";" >apt.conf
  apt=(apt-get -qq -c "$PWD/apt.conf" -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/parts"
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
  "${apt[@]}" update --error-on=any >&2
}

debian_release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# configure PRESET ON|OFF: with the tests or without. Does nothing if that is how the folder stands.
# Warnings are errors only with SCONCE_WERROR=ON, so that a newer compiler cannot stop a user.
configure() {
  local folder tests=SCONCE_BUILD_TESTS:BOOL=$2 errors=CMAKE_COMPILE_WARNING_AS_ERROR:BOOL=${SCONCE_WERROR:-OFF}
  folder=$(build_folder "$1")
  if [[ ! -f $folder/build.ninja || $(grep -cx -e "$tests" -e "$errors" "$folder/CMakeCache.txt") != 2 ]]; then
    cmake -S "$root" --preset "$1" --log-level=WARNING -D"$tests" -D"$errors" >&2
  fi
}

# build PRESET [TARGET...]. Standard output is left to the program that runs next.
build() {
  cmake --build "$(build_folder "$1")" --parallel "$(nproc)" -- "${@:2}" >&2
}

build_folder() {
  if [[ $1 == release ]]; then echo "$root/build"; else echo "$root/build-$1"; fi
}
