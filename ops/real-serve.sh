# Sourced by `ops/test --real` after `ensure_env dev`. Installs what tests/real/test_serve.py needs, unless it is there.
install_chromium() {
  command -v chromium >/dev/null && return
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing Chromium…" >&2
  command -v apt-get >/dev/null && "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >&2 && return
  echo "The real tests need Chromium. Put it on PATH as \`chromium\`, and run this again." >&2
  return 1
}

install_schemathesis() {
  # Apart from the project's environment, since it wants a newer pytest.
  local folder=$root/.real/schemathesis wanted=schemathesis==4.32.5
  [[ -f $folder/installed && $(<"$folder/installed") == "$folder $wanted" ]] && return
  echo "Installing schemathesis in $folder…" >&2
  "$venv/bin/uv" venv -q --clear -p "$venv/bin/python" "$folder" &&
    "$venv/bin/uv" pip install -q --compile-bytecode -p "$folder" "$wanted" &&
    printf %s "$folder $wanted" >"$folder/installed"
}

install_chromium || exit 1
install_schemathesis || exit 1
# Playwright only drives that Chromium, and downloads no browser of its own.
"$venv/bin/uv" pip install -q -p "$venv" playwright==1.66.1 || exit 1
