# Sourced by `ops/test --real`, after ops/env.sh. Puts each Python that the install tests use on PATH.
real=$root/.real
mkdir -p "$real/bin"
export PATH=$real/bin:$PATH

for version in 3.11 3.13; do
  "python$version" -c 'import ensurepip' 2>/dev/null && continue
  if ! command -v micromamba >/dev/null; then
    echo "The install tests need python$version. Install it, or micromamba, and run this again." >&2
    exit 1
  fi
  echo "Installing Python $version in $real…" >&2
  micromamba create -y -q -p "$real/python$version" --override-channels -c conda-forge "python=$version" >&2 || exit 1
  ln -sf "../python$version/bin/python$version" "$real/bin/python$version"
done
