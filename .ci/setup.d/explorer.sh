# A browser for the explorer's and the playground's tests, Graphviz for the pictures', and the pages' npm packages.
apt_install chromium graphviz fonts-dejavu-core
if ! command -v npm >/dev/null; then
  conda_install node nodejs
  export PATH=$tools/node/bin:$PATH
fi
npm ci --prefix internal/report/explore/web --no-audit --no-fund
npm ci --prefix internal/report/playground/web --no-audit --no-fund --ignore-scripts
