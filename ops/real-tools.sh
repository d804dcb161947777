# Sourced by `ops/test --real`, after ops/env.sh. Installs the outside programs that tests/real needs under .real/,
# once for each version, and puts them on PATH.
real=$root/.real
codex_packages="@openai/codex@0.177.4 @openai/codex-sdk@0.169.0"

install_bubblewrap() {
  local conda
  if conda=$(command -v micromamba || command -v mamba || command -v conda); then
    "$conda" create -q -y -p "$real/bubblewrap" --override-channels -c conda-forge bubblewrap
  elif command -v apt-get >/dev/null; then
    # Unpacking the package needs no root.
    mkdir -p "$real/bubblewrap"
    (cd "$real/bubblewrap" && apt-get download bubblewrap && dpkg-deb -x bubblewrap_*.deb . && ln -sfn usr/bin bin)
  else
    echo "The real tests need bubblewrap. Install it, or micromamba, and run this again." >&2
    return 1
  fi
}

mkdir -p "$real/bin"
export PATH=$real/bin:$real/npm/node_modules/.bin:$PATH

if [[ $(uname) == Linux ]] && ! command -v bwrap >/dev/null; then
  install_bubblewrap >&2 || exit 1
  ln -sf ../bubblewrap/bin/bwrap "$real/bin/bwrap"
fi

if [[ ! -f $real/npm/installed || $(<"$real/npm/installed") != "$codex_packages" ]]; then
  # shellcheck disable=SC2086
  npm install --silent --no-audit --no-fund --prefix "$real/npm" $codex_packages >&2 || {
    echo "The real tests need the Codex CLI, which npm could not install. Check Node.js and the network." >&2
    exit 1
  }
  printf %s "$codex_packages" >"$real/npm/installed"
fi
