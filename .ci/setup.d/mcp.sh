# The official TypeScript client, which drives the MCP server in a test. editors.sh has provided Node.js.
npm ci --prefix internal/server/mcp/client --no-audit --no-fund --ignore-scripts
