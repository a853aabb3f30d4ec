# A browser for the explorer's tests, Graphviz for the pictures', and the linter and type checker of the explorer's script.
apt_install chromium graphviz fonts-dejavu-core
if ! command -v npm >/dev/null; then
  conda_install node nodejs
  export PATH=$tools/node/bin:$PATH
fi
npm ci --prefix internal/report/explore/web --no-audit --no-fund
