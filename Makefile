# The linter stays out of go.mod, where its many dependencies would steer ours.
GOLANGCI_LINT_VERSION := 2.12.2
GOLANGCI_LINT_HOME := bin/tools/golangci-lint-$(GOLANGCI_LINT_VERSION)
GOLANGCI_LINT := $(GOLANGCI_LINT_HOME)/bin/golangci-lint

APIDIFF_VERSION := v0.0.0-20261014143641-f0251eb4aa3e
APIDIFF := bin/tools/apidiff-$(APIDIFF_VERSION)/apidiff
STRIPE_MOCK_VERSION := v0.203.0
STRIPE_MOCK := bin/tools/stripe-mock-$(STRIPE_MOCK_VERSION)/stripe-mock
MODULE := github.com/niaga-api/niaga
STABLE_PACKAGES := app client extension extension/extensiontest gateway gateway/gatewaytest middleware models
# This is a module of its own, so that it can use only what other people's programs can.
EXAMPLE := examples/loyalty

NPM := $(shell command -v npm)
# npm writes this file last, so it marks a finished install.
NODE_MODULES := web/node_modules/.package-lock.json

.PHONY: bench build demo dist generate test test-example test-go test-web lint lint-api lint-go lint-web record-api tools web

build: web
	go build -o bin/niaga .

demo: build
	bin/niaga demo

RELEASE = niaga-$(shell git describe --tags --always --dirty)-$(shell go env GOOS)-$(shell go env GOARCH)

dist: web
	rm -rf dist && mkdir -p dist/$(RELEASE)
	go build -ldflags='-s -w' -o dist/$(RELEASE)/niaga .
	cp -R LICENSE README.md schema.graphqls storefront.graphqls docs deploy examples dist/$(RELEASE)
	tar -C dist -czf dist/$(RELEASE).tar.gz $(RELEASE)

# BENCH picks another benchmark, as in `make bench BENCH=reports`.
bench: build bench/peer/node_modules/.package-lock.json
	go run ./bench $(BENCH)

bench/peer/node_modules/.package-lock.json: bench/peer/package-lock.json
	cd bench/peer && npm ci

EXECUTORS := graph/executor_gen.go internal/transport/shopapi/executor_gen.go

# The rewrites spare a goroutine for each list element, and each object's set-up for @defer, which Niaga refuses.
# The third counts an answer's bytes while it is being written, and graph/stored_field.go explains the fourth.
generate:
	go tool gqlgen generate
	cd internal/transport/shopapi && go tool gqlgen generate
	cd $(EXAMPLE) && go tool gqlgen generate
	gofmt -w -r 'graphql.MarshalSliceConcurrently -> graph.MarshalSlice' $(EXECUTORS)
	gofmt -w -r 'graphql.NewDeferredGroup(c) -> graphql.DeferredGroup{}' $(EXECUTORS)
	gofmt -w -r 'data.MarshalGQL(&buf) -> graph.WriteAnswer(ctx, data, &buf)' $(EXECUTORS)
	gofmt -w -r 'graphql.ResolveField(c, o, f, d, func(ctx context.Context) (any, error) { return obj.x, nil }, nil, m, true, n) -> graph.StoredField(c, o, f, d, obj.x, m, n)' $(EXECUTORS)
	gofmt -w -r 'graph.x -> x' graph/executor_gen.go

test: test-go test-example test-web

# The API tests run from their own folder, where Go shows which databases they ran on.
# Many of them wait for background work, so more run at once than there may be processors.
# The race detector doubles their time, so only one round has it. Vetting is left to `make lint`.
test-go: $(STRIPE_MOCK)
	go test -vet=off -race $$(go list ./... | grep -v '/niaga/test$$')
	cd test && NIAGA_TEST_DATABASES=sqlite go test -vet=off -race -parallel 6 -timeout 20m
	cd test && NIAGA_TEST_DATABASES=postgres go test -vet=off -parallel 6 -timeout 20m

test-example:
ifneq ($(NPM),)
	cd $(EXAMPLE) && go run $(MODULE)/web/build web
endif
	cd $(EXAMPLE) && go test -vet=off

lint: lint-go lint-api lint-web

# The linter's cache holds paths, so a checkout that shared another's would report on that one's files.
lint-go: $(GOLANGCI_LINT)
	go vet ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/bin/lint-cache" $(GOLANGCI_LINT) run
	cd $(EXAMPLE) && go vet ./... && GOLANGCI_LINT_CACHE="$(CURDIR)/bin/lint-cache" "$(CURDIR)/$(GOLANGCI_LINT)" run

# A fixture's first line names its package. apidiff exits with 0 whatever it finds, so any output is a failure.
lint-api: $(APIDIFF)
	@status=0; for released in test/testdata/api-*/*.export; do \
		broken=$$($(APIDIFF) -incompatible "$$released" "$$(head -n 1 "$$released")") || status=1; \
		[ -z "$$broken" ] || { printf 'Breaking changes since %s:\n%s\n' "$$released" "$$broken"; status=1; }; \
	done; exit $$status

# Records today's Go API for a release, as in `make record-api AS=api-3`. A fixture must name no local folder.
record-api: $(APIDIFF)
	mkdir test/testdata/$(or $(filter api-%,$(AS)),$(error Name the new folder, as in AS=api-3))
	for package in $(STABLE_PACKAGES); do \
		GOFLAGS=-trimpath $(APIDIFF) -w test/testdata/$(AS)/$$(echo $$package | tr / -).export $(MODULE)/$$package || exit; \
	done
	! grep -rlF -e "$(CURDIR)/" -e "$$(go env GOROOT)" -e "$$(go env GOMODCACHE)" test/testdata/$(AS)

tools: $(GOLANGCI_LINT) $(APIDIFF) $(STRIPE_MOCK)

$(STRIPE_MOCK):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/stripe/stripe-mock@$(STRIPE_MOCK_VERSION)

$(APIDIFF):
	GOBIN="$(CURDIR)/$(@D)" go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

# Compiling the linter takes minutes, so conda-forge's build comes first.
$(GOLANGCI_LINT):
ifneq ($(shell command -v micromamba),)
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(GOLANGCI_LINT_HOME)" --override-channels --channel conda-forge golangci-lint=$(GOLANGCI_LINT_VERSION)
else
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION)
endif

ifneq ($(NPM),)

web: $(NODE_MODULES)
	cd web && npm run build

# These tests start ../bin/niaga.
test-web: build
	cd web && npm test

lint-web: $(NODE_MODULES)
	cd web && npm run lint && npm run typecheck

$(NODE_MODULES): web/package.json web/package-lock.json
	cd web && npm ci

else

web:
	@echo "npm not found: SKIPPED the web assets. The API is complete; GraphiQL will load its libraries from a CDN."

test-web:
	@echo "npm not found: SKIPPED the JavaScript client and browser tests in web/. Install Node.js to run them."

lint-web:
	@echo "npm not found: SKIPPED linting and type-checking web/. Install Node.js to run them."

endif
