# shellcheck shell=bash disable=SC2034
# What the scripts share: the lists of Debian packages, installing them, and building.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

build_packages=(
  g++ cmake ninja-build ccache pkg-config dpkg-dev file
  libvulkan-dev glslc mesa-vulkan-drivers
  libglm-dev libmeshoptimizer-dev libdraco-dev libsimdjson-dev
  libspng-dev libjpeg-dev libwebp-dev libzstd-dev zlib1g-dev libtinyexr-dev libutf8proc-dev
  libcli11-dev nlohmann-json3-dev libglfw3-dev libimgui-dev libstb-dev libfontconfig-dev fonts-inter
  python3-numpy
)
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev
  vulkan-validationlayers libsdl2-dev libembree-dev libtinygltf-dev locales xvfb xauth xdotool
  weston libwayland-dev wayland-protocols python3-pil blender
)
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
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  # One broken source fails the update, though the others may have all that is needed.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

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
