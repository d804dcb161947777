# Sourced by `ops/test --real` after `ensure_env dev`. Installs what tests/real/ needs, unless it is there already.
real=$root/.real

install_ollama() {
  [[ -x $real/ollama/bin/ollama ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "The real tests install Ollama with micromamba. Install that, or link your own to $real/ollama/bin/ollama." >&2
    return 1
  fi
  echo "Installing Ollama in $real…" >&2
  micromamba create -y -q -p "$real/ollama" --override-channels -c conda-forge 'ollama=*=cpu*' >&2
}

install_sentence_transformers() {
  "$venv/bin/python" -c 'import importlib.util as u; exit(not u.find_spec("sentence_transformers"))' && return
  echo "Installing PyTorch and sentence-transformers in $venv…" >&2
  # pip rather than uv, so that a CPU build named in pip's configuration is taken instead of gigabytes of CUDA.
  "$venv/bin/python" -m pip install -qq --disable-pip-version-check -c "$root/constraints.txt" torch==2.13.0 >&2 &&
    (cd "$root" &&
      "$venv/bin/uv" pip install -q -p "$venv" --compile-bytecode -c constraints.txt -e '.[sentence-transformers]') >&2
}

install_ollama || exit 1
install_sentence_transformers || exit 1
