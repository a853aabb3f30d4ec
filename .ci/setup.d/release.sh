# What builds the released binaries and packages.
conda_install release goreleaser=2.11
export PATH=$tools/release/bin:$PATH
