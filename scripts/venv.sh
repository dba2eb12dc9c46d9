# Sourced by the other scripts. `prepare FILE` leaves $python in a virtual environment that has FILE's packages.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=${JALIZ_VENV:-$root/.venv}
python=$venv/bin/python

fail() {
    echo "jaliz: $1" >&2
    exit 1
}

case $(uname -s) in
MINGW* | MSYS* | CYGWIN*) fail "Windows cannot run the site itself. Use WSL, or the container in deploy/." ;;
esac

make_venv() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
        rm -f "$venv"/installed-*
        "$candidate" -m venv "$venv" >/dev/null 2>&1 && return
        fail "$candidate cannot make $venv. On Debian or Ubuntu, install python3-venv."
    done
    fail "Python 3.11 or later is needed, and none is on the PATH."
}

install() {
    "$python" -m pip install --quiet --disable-pip-version-check "$@"
}

# psycopg-binary comes only as wheels. Without one SQLite still works, and PostgreSQL needs the system's libpq.
install_without_postgres() {
    echo "Trying again without psycopg-binary..."
    cat "$root/requirements.txt" "$root/$1" | grep -v -e '^psycopg-binary' -e '^-r' >"$venv/requirements.txt"
    install -r "$venv/requirements.txt"
}

prepare() {
    # The stamp is written last, so an install that was interrupted is done again.
    stamp=$venv/installed-$1
    pins=$(cat "$root/requirements.txt" "$root/$1")
    [ -x "$python" ] && [ -f "$stamp" ] && [ "$pins" = "$(cat "$stamp")" ] && return
    "$python" -m pip --version >/dev/null 2>&1 || make_venv
    echo "Installing $1 into $venv (the first time only)..."
    install -r "$root/$1" || install_without_postgres "$1" || fail "pip could not install $1."
    printf '%s\n' "$pins" >"$stamp"
}
