package graphqlhttp

import (
	"errors"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/niaga-api/niaga/models"
)

const (
	maxDocumentBytes = 512 << 10
	maxTokens        = 2000
	// maxName is for every token but a string or a comment: names, aliases and numbers.
	maxName    = 255
	maxNesting = 100

	// A parsed document takes about this much memory for each token, so only short ones are cached.
	bytesPerToken   = 200
	cachedDocuments = 256
	maxCachedTokens = 500
	maxCachedBytes  = 4 << 10
)

func tooComplex(format string, args ...any) *models.Error {
	return models.Errorf(models.CodeQueryTooComplex, format, args...)
}

// documents reads the text of operations. Each limit is checked before the stage that it protects.
type documents struct {
	schema *ast.Schema
	cache  *lru.Cache[string, *ast.QueryDocument]
}

func newDocuments(schema *ast.Schema) documents {
	cache, _ := lru.New[string, *ast.QueryDocument](cachedDocuments) // fails only on a size below 1
	return documents{schema, cache}
}

// reading is a valid document or what is wrong with it, and the work that it took to find out.
type reading struct {
	document      *ast.QueryDocument
	problems      []problem
	tokens, steps int
}

// problem is a refusal with its place in the document.
type problem struct {
	*models.Error
	locations []gqlerror.Location
}

func (r reading) refused(refusal *models.Error, locations ...gqlerror.Location) reading {
	r.document, r.problems = nil, []problem{{refusal, locations}}
	return r
}

func (d documents) read(text string) (read reading) {
	if len(text) > maxDocumentBytes {
		return read.refused(tooComplex("the document has %d bytes, and the limit is %d; send its data as variables", len(text), maxDocumentBytes))
	}
	var cached bool
	if read.document, cached = d.cache.Get(text); cached {
		return read
	}
	source := &ast.Source{Input: strings.Clone(text)} // the text may be a slice of a longer URL
	var refusal *models.Error
	if read.tokens, refusal = countTokens(source); refusal != nil {
		return read.refused(refusal)
	}
	document, err := parser.ParseQuery(source)
	if syntax, ok := errors.AsType[*gqlerror.Error](err); ok {
		return read.refused(models.Errorf(models.CodeParseFailed, "%s", syntax.Message), syntax.Locations...)
	}
	if err != nil || len(document.Operations) == 0 {
		return read.refused(models.Errorf(models.CodeValidationFailed, "no operation provided"))
	}
	if read.steps, read.problems = validate(d.schema, document, len(text)); read.problems != nil {
		return read
	}
	if read.document = document; read.tokens <= maxCachedTokens && len(text) <= maxCachedBytes {
		d.cache.Add(source.Input, document)
	}
	return read
}

// countTokens stops at a syntax error, and leaves it for the parser to describe.
func countTokens(source *ast.Source) (count int, _ *models.Error) {
	for tokens, nesting := lexer.New(source), 0; ; count++ {
		token, err := tokens.ReadToken()
		switch {
		case err != nil, token.Kind == lexer.EOF:
			return count, nil //nolint:nilerr // the parser meets the same error
		case count == maxTokens:
			return count, tooComplex("the document has over %d tokens; send its data as variables", maxTokens)
		}
		switch token.Kind {
		case lexer.Name, lexer.Int, lexer.Float:
			if len(token.Value) > maxName {
				return count, tooComplex("a name, alias or number on line %d has %d characters, and the limit is %d", token.Pos.Line, len(token.Value), maxName)
			}
		case lexer.BraceL, lexer.BracketL:
			if nesting++; nesting > maxNesting {
				return count, tooComplex("the document's brackets are nested over %d deep", maxNesting)
			}
		case lexer.BraceR, lexer.BracketR:
			nesting--
		}
	}
}
