# The linter, at the version that .golangci.yml is written for.
conda_install lint golangci-lint=2.12
export PATH=$tools/lint/bin:$PATH
# Its cache holds findings with their absolute paths, so one that other checkouts share can report on files that are gone.
GOLANGCI_LINT_CACHE=$tools/lint-cache/$(pwd | cksum | cut -d' ' -f1)
export GOLANGCI_LINT_CACHE
