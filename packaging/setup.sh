#!/usr/bin/env bash
# Installs what is missing, and nothing else. See docs/install.md.
#   setup.sh run    the app, into .venv; llama.cpp is compiled in the background
#   setup.sh test   the same, with the test tools and the test desktop, and waiting for llama.cpp
#   setup.sh llama  compile llama.cpp, and add it to .venv
#   setup.sh pin    rewrite constraints.txt with the newest versions that pyproject.toml allows
set -euo pipefail
trap 'exit 130' INT
CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.."
# The standard output belongs to the program that runs next.
exec >&2

mode=${1:-}
constraints=packaging/constraints.txt
stamps=.venv/stamps
# The app follows the background build by these two files.
build_pid=.venv/llama.pid
build_log=.venv/llama.log
llama=$(grep -i '^llama.cpp.python==' "$constraints")
export PIP_DISABLE_PIP_VERSION_CHECK=1

# Debian's packages. "a:b" installs b unless something provides a.
qt="libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgssapi-krb5-2 libwayland-client0
    libwayland-cursor0 libwayland-egl1 libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0
    libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1
    libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0 fonts-dejavu-core"
desktop="dbus-session-bus:dbus-x11 notification-daemon:dunst"
test_desktop="dbus desktop-file-utils dunst evolution-data-server git gnome-keyring gsettings-desktop-schemas imagemagick
    grim libglib2.0-bin locales openbox sway sway-notification-center wayvnc trayer xdotool xvfb"

say() { printf 'yukkai: %s\n' "$*"; }
fail() { say "$*"; exit 1; }
stamped() { [ "$(cat "$stamps/$1" 2>/dev/null)" = "$2" ]; }
stamp() { printf '%s\n' "$2" >"$stamps/$1"; }
pip_install() { .venv/bin/python -m pip install --quiet --constraint "$constraints" "$@"; }

find_python() {
    for python in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    fail "Python 3.11 or newer is needed. Install it, or set PYTHON to its path."
}

# A venv holds absolute paths, and an install that was cut short can't be trusted.
venv_is_sound() { stamped place "$PWD" && [ -x .venv/bin/python ] && [ ! -e "$stamps/installing" ]; }

# Sets `wheels` to the cache folder for this build of llama.cpp, which is tuned to this processor.
find_llama() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache} tag build
    [ "$(uname)" != Darwin ] || cache=$HOME/Library/Caches
    tag=$("$python" -c 'import platform, sys; print(sys.implementation.cache_tag, platform.machine(), sep="-")')
    build=$({ grep -m1 '^model name' /proc/cpuinfo 2>/dev/null || true; echo "${CMAKE_ARGS:-}"; } | cksum)
    wheels=$cache/yukkai/wheels/llama-${llama#*==}-$tag-${build%% *}
}

llama_is_built() { compgen -G "$wheels/*.whl" >/dev/null; }

# Adds to `missing` those of the packages that are not installed, and says what they are for.
need() {
    local reason=$1 package absent=
    for package in $2; do
        [[ $installed == *" ${package%:*} "* ]] || absent+=" ${package#*:}"
    done
    [ -z "$absent" ] || say "Missing $reason:$absent"
    missing+=$absent
}

install_system_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        $libraries_ready || advise
        return
    fi
    missing=
    installed=" $(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr ',\n' '  ') "
    need "to draw the tray icon and windows" "$qt"
    need "to show notifications and see when you are away" "$desktop"
    need "to download and run the language model" "ca-certificates libgomp1"
    [ "$mode" != test ] || need "for the tests' own desktop" "$test_desktop"
    $llama_ready || llama_is_built || need "to compile llama.cpp, which runs the model" "g++ make"
    $libraries_ready || "$python" -c 'import ensurepip' 2>/dev/null ||
        need "to keep Python's packages in .venv" "$(basename "$(readlink -f "$(command -v "$python")")")-venv"
    [ -n "$missing" ] || return 0

    local root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || root=(sudo "${root[@]}")
    say "Installing these with apt-get, which needs root."
    # The first step finishes an install that was cut short. One broken source needn't stop the rest.
    "${root[@]}" sh -c "dpkg --configure -a; apt-get -qq update
        apt-get -qq -y -o DPkg::Lock::Timeout=120 -o Dpkg::Use-Pty=0 \
            --fix-broken --no-remove --no-install-recommends install $missing" 8<&- ||
        say "That failed. Carrying on without them. To install them yourself, as root: apt-get install$missing"
}

advise() {
    if [ "$(uname)" = Darwin ]; then
        say "Compiling llama.cpp needs Apple's command line tools: xcode-select --install"
    else
        say "This system has no apt-get. If a step fails, install a C++ compiler, make, Python's venv module,"
        say "a notification server, a font, and Qt's X11 libraries (xcb-cursor, xkbcommon-x11, EGL, OpenGL)."
        [ "$mode" != test ] || say "The desktop tests also need: $test_desktop"
    fi
}

# Runs a command that changes .venv, leaving a mark there unless it ends well.
changing_venv() {
    touch "$stamps/installing"
    "$@" || fail "The install failed, for the reason above. Run the same command to try again."
    rm "$stamps/installing"
}

make_venv() {
    say "Making .venv"
    "$python" -m venv --clear .venv
    mkdir "$stamps"
    stamp place "$PWD"
}

build_llama() {
    say "Compiling llama.cpp. This takes some minutes, once: the result is kept in $wheels"
    # Image input and HTTPS are parts that Yukkai doesn't use. pip's own cache would ignore these flags.
    CMAKE_ARGS="-DLLAVA_BUILD=OFF -DLLAMA_OPENSSL=OFF ${CMAKE_ARGS:-}" \
        CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)} \
        .venv/bin/python -m pip wheel "$@" --no-deps --no-cache-dir --wheel-dir "$scratch/llama" "$llama" ||
        fail "llama.cpp did not compile, for the reason above."
    # A wheel gets its name only once it is whole.
    local wheel=("$scratch"/llama/*.whl)
    mv "${wheel[0]}" "$wheels/partial"
    mv "$wheels/partial" "$wheels/${wheel[0]##*/}"
}

# Waits for any other set-up that is working in the folder. The lock ends with this script.
lock() {
    command -v flock >/dev/null || return 0
    eval "exec $1<\"\$2\""
    flock -n "$1" || { say "Waiting for another install in $2"; flock "$1"; }
}

make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# Its arguments go to pip.
install_llama() {
    mkdir -p "$wheels"
    lock 9 "$wheels"
    llama_is_built || build_llama "$@"
    # Another set-up may hold .venv while it waits for this lock.
    exec 9<&-
    [ "$mode" != llama ] || lock 8 "$PWD"
    changing_venv pip_install "$wheels"/*.whl
    stamp llama "$llama"
    rm -f "$build_pid" "$build_log"
}

start_llama() {
    ! kill -0 "$(cat "$build_pid" 2>/dev/null)" 2>/dev/null || return 0
    say "Compiling llama.cpp in the background. All but the follow-ups in notes works meanwhile."
    # In a process group of its own, so that it outlasts Ctrl+C and the terminal.
    set -m
    nohup nice -n 19 bash packaging/setup.sh llama >"$build_log" 2>&1 </dev/null 8<&- &
    echo $! >"$build_pid"
    set +m
}

# The app's own requirements and those of the extras named, less llama.cpp.
requirements() {
    .venv/bin/python - "$@" <<'PYTHON'
import sys, tomllib
with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
extras = [line for name in sys.argv[1:] for line in project["optional-dependencies"].get(name, [])]
print(*(line for line in project["dependencies"] + extras if not line.startswith("llama")), sep="\n")
PYTHON
}

install_app() {
    venv_is_sound || make_venv
    if ! $libraries_ready; then
        say "Installing Python's packages into .venv"
        requirements mcp "$mode" >"$scratch/requirements.txt"
        changing_venv pip_install hatchling --requirement "$scratch/requirements.txt"
        stamp run "$wanted"
        stamp "$mode" "$wanted"
    fi
    .venv/bin/python -m hatchling build --target wheel --directory "$scratch" 2>"$scratch/log" ||
        fail "The app did not build: $(tail -n 5 "$scratch/log")"
    changing_venv pip_install --force-reinstall --no-deps --no-index "$scratch"/*.whl
    stamp code "$code"
}

install() {
    lock 8 "$PWD"
    wanted=$(cat pyproject.toml "$constraints" | cksum)
    code=$(find pyproject.toml yukkai_tray resources -name __pycache__ -prune -o -type f -exec cksum {} + |
        LC_ALL=C sort | cksum)
    libraries_ready=false llama_ready=false
    if venv_is_sound && stamped "$mode" "$wanted"; then libraries_ready=true; fi
    if venv_is_sound && stamped llama "$llama"; then llama_ready=true; fi
    if ! $libraries_ready || ! $llama_ready; then
        find_python
        find_llama
    fi
    install_system_packages
    make_scratch
    if ! $libraries_ready || [ "$mode" = test ] || ! stamped code "$code"; then install_app; fi
    if $llama_ready; then return; fi
    if [ "$mode" = test ] || llama_is_built; then install_llama; else start_llama; fi
}

pin() {
    find_python
    make_scratch
    "$python" -m venv "$scratch/venv"
    "$scratch/venv/bin/python" -m pip install --quiet --dry-run --ignore-installed \
        --report "$scratch/report.json" hatchling '.[test,mcp]'
    "$python" - "$scratch/report.json" >"$scratch/pins" <<'PYTHON'
import json, sys
with open(sys.argv[1], encoding="utf-8") as report:
    found = [each["metadata"] for each in json.load(report)["install"] if not each["is_direct"]]
print("# Written by `packaging/setup.sh pin`.")
print(*sorted(f"{each['name'].lower().replace('_', '-')}=={each['version']}" for each in found), sep="\n")
PYTHON
    cp "$scratch/pins" "$constraints"
}

case $mode in
run | test) install ;;
llama) find_python; find_llama; make_scratch; install_llama --verbose ;;
pin) pin ;;
*) fail "Usage: packaging/setup.sh run | test | llama | pin" ;;
esac
