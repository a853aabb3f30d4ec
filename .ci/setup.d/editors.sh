# Neovim and code-server, which drive the language server in tests, and Node.js, which packages the VS Code extension.
conda_install nvim nvim=0.12
conda_install code-server code-server=4.114
export PATH=$PATH:$tools/nvim/bin:$tools/code-server/bin
if ! command -v npm >/dev/null; then
  conda_install node nodejs
  export PATH=$tools/node/bin:$PATH
fi
npm ci --prefix editors/vscode --no-audit --no-fund --ignore-scripts
