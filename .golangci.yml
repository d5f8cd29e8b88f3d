version: "2"

run:
  tests: true
  # Each checkout has a cache of its own.
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

    # Rules that find mistakes. Those that demand a comment on every name are left out.
    revive:
      rules:
        - name: context-as-argument
          arguments:
            - allowTypesBefore: "*testing.T,testing.TB"
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-equal
        - name: unreachable-code

    # Imports point one way: app → resolvers → domain packages → store → models.
    # Tests may reach further, to set up what they need.
    depguard:
      rules:
        models:
          files: ["${base-path}/models/**", "!$test"]
          deny:
            - pkg: github.com/niaga-api/niaga
              desc: models imports nothing of the project
        store:
          files: ["${base-path}/internal/store/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/niaga-api/niaga/models
            - github.com/niaga-api/niaga/internal/budget
            - github.com/niaga-api/niaga/internal/input
            - github.com/niaga-api/niaga/internal/tracing$
            - github.com/niaga-api/niaga/internal/access/seal
            - github.com/niaga-api/niaga/internal/store
          deny:
            - pkg: github.com/niaga-api/niaga
              desc: of the project, store imports only models and the packages that do no I/O
        domain:
          files: ["${base-path}/internal/{access,books,history,mail,money,shop}/**", "!$test"]
          deny:
            - pkg: github.com/99designs/gqlgen
              desc: domain packages know nothing of GraphQL
            - pkg: github.com/niaga-api/niaga/graph
              desc: domain packages know nothing of GraphQL
            - pkg: github.com/niaga-api/niaga/resolvers
              desc: resolvers call domain packages, never the reverse
            - pkg: github.com/niaga-api/niaga/app
              desc: app wires domain packages, never the reverse
        resolvers:
          files: ["${base-path}/resolvers/**", "!$test"]
          deny:
            - pkg: gorm.io
              desc: resolvers call a service and never the database
        client:
          files: ["${base-path}/client/**", "${base-path}/internal/access/signature/**", "!$test"]
          allow:
            - $gostd
            - github.com/niaga-api/niaga/internal/access/signature
            - github.com/standard-webhooks/standard-webhooks/libraries/go
        examples:
          files: ["${base-path}/examples/**"]
          deny:
            - pkg: github.com/niaga-api/niaga/internal
              desc: an example must compile in another module

  exclusions:
    generated: strict
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/niaga-api/niaga
  exclusions:
    generated: strict

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
