# Sourced by the scripts here. `ensure_env [EXTRA]` makes .venv and installs the project in it, once for each
# version of the dependency lists.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv

find_python() {
  local name
  for name in ${PYTHON:-} python3 python3.13 python3.12 python3.11; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  echo "SecondBrain needs Python 3.11 or newer. Install it, or name it in \$PYTHON." >&2
  return 1
}

ensure_env() {
  local extra=${1:-} stamp wanted python
  stamp=$venv/installed-${extra:-base}
  wanted=$root$(<"$root/pyproject.toml")$(<"$root/constraints.txt")
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return

  echo "Setting up SecondBrain in $venv (only this once)…" >&2
  # An environment holds absolute paths, so one that was moved is made again.
  if ! "$venv/bin/uv" --version >/dev/null 2>&1 || ! grep -qF "$venv" "$venv/bin/pip"; then
    python=$(find_python)
    "$python" -m venv --clear "$venv" >&2
    "$venv/bin/python" -m pip install -qq --disable-pip-version-check -c "$root/constraints.txt" uv >&2 || setup_failed
  fi
  (cd "$root" && "$venv/bin/uv" pip install -q -p "$venv" --compile-bytecode -c constraints.txt -e ".${extra:+[$extra]}") >&2 ||
    setup_failed
  "$venv/bin/python" -m compileall -q "$root/sbtui" >&2
  printf %s "$wanted" >"$stamp"
}

setup_failed() {
  echo "The packages could not be installed. The first start needs the network: check it, then run this again." >&2
  exit 1
}
