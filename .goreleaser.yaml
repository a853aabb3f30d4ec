# goreleaser release --snapshot --clean builds everything into dist/ and publishes nothing.
version: 2
project_name: ambit

before:
  hooks:
    - go run ./internal/dev/packaging build
    - go run ./cmd/playground build/playground

builds:
  - main: ./cmd/ambit
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/ambit/ambit/cli.version={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: binaries
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - docs/*
      - { src: build/completions/*, dst: completions }
      - { src: build/man/*, dst: man }
  - id: playground
    meta: true
    formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_playground"
    files:
      - { src: build/playground/*, dst: playground }

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The ambit authors
    section: devel
    priority: optional
    description: |-
      tells what every name in a program means
      Checks, navigates and indexes Java with no JVM and no build, and shows
      the symbol tables of Decaf, Tiger and Cymbol at work.
    contents:
      - { src: build/completions/ambit.bash, dst: /usr/share/bash-completion/completions/ambit }
      - { src: build/completions/ambit.fish, dst: /usr/share/fish/vendor_completions.d/ambit.fish }
      - { src: build/completions/ambit.zsh, dst: /usr/share/zsh/vendor-completions/_ambit }
      - { src: build/man/ambit.1.gz, dst: /usr/share/man/man1/ambit.1.gz }
      - { src: README.md, dst: /usr/share/doc/ambit/README.md }
      - { src: CHANGELOG.md, dst: /usr/share/doc/ambit/CHANGELOG.md }
      - { src: docs, dst: /usr/share/doc/ambit/docs, type: tree }

checksum:
  name_template: checksums.txt

changelog:
  disable: true
