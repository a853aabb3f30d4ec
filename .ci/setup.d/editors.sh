# Neovim, which drives the language server in a test, and Node.js, which packages the VS Code extension.
conda_install nvim nvim=0.12
export PATH=$PATH:$tools/nvim/bin
if ! command -v npm >/dev/null; then
  conda_install node nodejs
  export PATH=$tools/node/bin:$PATH
fi
npm ci --prefix editors/vscode --no-audit --no-fund --ignore-scripts
