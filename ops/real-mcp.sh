# Sourced by `ops/test --real` after `ensure_env dev`. Installs the reference MCP servers under .real/mcp, once.
install_mcp_servers() {
  local folder=$root/.real/mcp
  local python_servers="mcp-server-time==2026.10.19 mcp-server-git==2026.10.19"
  local node_servers="@modelcontextprotocol/server-everything@2026.8.31 @modelcontextprotocol/server-filesystem@2026.8.31"
  local wanted="$folder $python_servers $node_servers"
  [[ -f $folder/installed && $(<"$folder/installed") == "$wanted" ]] && return

  echo "Installing the reference MCP servers in $folder…" >&2
  mkdir -p "$folder" &&
    "$venv/bin/uv" venv -q --clear -p "$venv/bin/python" "$folder/venv" &&
    "$venv/bin/uv" pip install -q --compile-bytecode -p "$folder/venv" $python_servers &&
    npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$folder" $node_servers &&
    printf %s "$wanted" >"$folder/installed"
}
install_mcp_servers
