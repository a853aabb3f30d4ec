# The linter, at the version that .golangci.yml is written for.
conda_install lint golangci-lint=2.12
export PATH=$tools/lint/bin:$PATH
