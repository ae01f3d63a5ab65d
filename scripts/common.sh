# Sourced by the other scripts: moves to the project's root and defines how to install and build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(
    g++ cmake ninja-build pkgconf mold
    glslang-dev glslang-tools spirv-tools libspirv-cross-c-shared-dev libvulkan-dev mesa-vulkan-drivers
    libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri libglfw3-dev
    libflatbuffers-dev flatbuffers-compiler libhwy-dev nlohmann-json3-dev
    libcli11-dev libfmt-dev libglm-dev libstb-dev libxxhash-dev libassimp-dev
    libtinyexr-dev libwebp-dev libgif-dev zlib1g-dev libsndfile1-dev libopenal-dev libasio-dev
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins fonts-dejavu-core xvfb xdotool
    libgtest-dev libgmock-dev libvalijson-dev vulkan-validationlayers assimp-testmodels locales
)

# Installs those of the given Debian packages that are missing.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed for you. You need the equivalents of: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# build PRESET [TARGET]
build() {
    install_missing "${build_packages[@]}"
    cmake --preset "$1" --log-level=WARNING >/dev/null
    cmake --build --preset "$1" --target "${2:-all}" --parallel "$(nproc)"
}

# Makes the benchmarks part of the release build.
enable_benchmarks() {
    install_missing "${build_packages[@]}" libbullet-dev libogre-1.12-dev libopenscenegraph-dev python3
    cmake --preset release --log-level=WARNING -DRPARTICLE_BENCHMARKS=ON >/dev/null
}
