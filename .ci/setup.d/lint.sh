# The linter, at the version that .golangci.yml is written for.
if [[ $(golangci-lint version 2>/dev/null) != *"version 2.12."* ]]; then
  conda_install lint golangci-lint=2.12
  export PATH=$tools/lint/bin:$PATH
fi
