package tenantscope_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

const (
	moduleRoot   = "../../.."
	storePackage = "github.com/niaga-api/niaga/internal/store"
)

func TestOnlyTheStoreUsesFormsThatNoCallbackSees(t *testing.T) {
	listDirectoriesForTestCache(t)
	for _, pkg := range load(t, moduleRoot, "./...") {
		if pkg.PkgPath == storePackage || strings.HasPrefix(pkg.PkgPath, storePackage+"/") {
			continue
		}
		for _, found := range findUnseenForms(pkg) {
			t.Errorf("%s: %s", pkg.Fset.Position(found.at), found.advice)
		}
	}
}

// Each line of the sample that must be reported ends in `// want ADVICE`.
func TestLintReportsExactlyTheMarkedLines(t *testing.T) {
	pkg := load(t, ".", "./testdata/lintsample")[0]
	onLine := func(at token.Pos, advice string) string {
		return fmt.Sprintf("line %d: %s", pkg.Fset.Position(at).Line, advice)
	}

	var want, got []string
	for _, comment := range pkg.Syntax[0].Comments {
		if topic, marked := strings.CutPrefix(comment.Text(), "want "); marked {
			want = append(want, onLine(comment.Pos(), strings.TrimSpace(topic)))
		}
	}
	for _, found := range findUnseenForms(pkg) {
		topic, _, _ := strings.Cut(found.advice, ":")
		got = append(got, onLine(found.at, topic))
	}
	require.NotEmpty(t, want)
	assert.ElementsMatch(t, want, got)
}

// load type-checks non-test source. Types tell GORM's Find, Row and DB from
// other methods of those names.
func load(t *testing.T, dir, pattern string) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax}, pattern)
	require.NoError(t, err)
	require.NotEmpty(t, pkgs)
	for _, pkg := range pkgs {
		assert.Empty(t, pkg.Errors, "%s must compile to be checked", pkg.PkgPath)
	}
	return pkgs
}

// listDirectoriesForTestCache makes a new source file invalidate a cached pass.
// `go test` tracks only what this process opens, and load lists files in another.
func listDirectoriesForTestCache(t *testing.T) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(moduleRoot, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	}))
}

type finding struct {
	at     token.Pos
	advice string
}

func findUnseenForms(pkg *packages.Package) (findings []finding) {
	for _, file := range pkg.Syntax {
		for node := range ast.Preorder(file) {
			if advice := (linter{pkg.TypesInfo}).check(node); advice != "" {
				findings = append(findings, finding{node.Pos(), advice})
			}
		}
	}
	return findings
}
