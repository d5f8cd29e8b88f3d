package tenantscope_test

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

const (
	adviceConnection  = "connection: it bypasses the tenant scope; use the store's door for hand-written SQL"
	adviceTransaction = "transaction: the store owns transactions and savepoints"
	adviceRow         = "Row: it returns nil when the scope refuses; use Scan or Take"
	adviceGenerics    = "generics: gorm.G is not covered by this check; use *gorm.DB"
	adviceInline      = `inline condition: GORM runs a string id as SQL; use Where("id = ?", id)`
	adviceVariable    = `variable condition: GORM runs it as SQL; use a constant, as in Where("id = ?", id)`
	adviceSubquery    = "subquery in a string: it is not scoped; pass a *gorm.DB as an argument"
)

// forbiddenNames are GORM's methods, fields and functions that only the store may use.
var forbiddenNames = map[string]string{
	"DB": adviceConnection, "Connection": adviceConnection, "ConnPool": adviceConnection,
	"Transaction": adviceTransaction, "Begin": adviceTransaction, "Commit": adviceTransaction,
	"Rollback": adviceTransaction, "SavePoint": adviceTransaction, "RollbackTo": adviceTransaction,
	"Row": adviceRow,
	"G":   adviceGenerics,
}

var (
	takesInlineCondition = []string{"Find", "First", "Last", "Take", "Delete", "FirstOrInit", "FirstOrCreate"}
	takesCondition       = []string{"Where", "Or", "Not", "Having"}
	takesSQLFirst        = append([]string{"Order", "Group", "Pluck", "Expr"}, takesCondition...)
	takesSQLThroughout   = []string{"Select", "Distinct"}

	readsATable = regexp.MustCompile(`(?i)\b(select|from|table)\b`)
	isDistinct  = regexp.MustCompile(`(?i)\bis\s+(not\s+)?distinct\s+from\b`)
)

type linter struct{ info *types.Info }

// check returns advice if the node is a form that the plugin cannot see.
func (l linter) check(node ast.Node) string {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		return forbiddenNames[l.gormName(node)]
	case *ast.CallExpr:
		return l.checkCall(l.gormName(node.Fun), node.Args)
	case *ast.CompositeLit:
		if strings.HasPrefix(l.info.TypeOf(node).String(), "gorm.io/gorm/clause.") && l.holdsSQLField(node) {
			return adviceSubquery
		}
	}
	return ""
}

func (l linter) checkCall(name string, args []ast.Expr) string {
	switch {
	case len(args) == 0:
		return ""
	case slices.Contains(takesInlineCondition, name) && len(args) > 1:
		return adviceInline
	case slices.Contains(takesSQLFirst, name) && l.holdsSubquery(args[0]),
		slices.Contains(takesSQLThroughout, name) && slices.ContainsFunc(args, l.holdsSubquery):
		return adviceSubquery
	case slices.Contains(takesCondition, name) && len(args) == 1 && l.isVariableString(args[0]):
		return adviceVariable
	}
	return ""
}

// gormName returns the name of the GORM function, method or field that expr selects.
func (l linter) gormName(expr ast.Expr) string {
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	object := l.info.Uses[selector.Sel]
	if _, isType := object.(*types.TypeName); isType || object == nil || object.Pkg() == nil || object.Pkg().Path() != "gorm.io/gorm" {
		return ""
	}
	return object.Name()
}

func (l linter) isVariableString(expr ast.Expr) bool {
	typed := l.info.Types[expr]
	return typed.Value == nil && types.Identical(typed.Type, types.Typ[types.String])
}

// holdsSQLField covers clause.Expr{SQL: …} and clause.Column{Name: …, Raw: true}.
func (l linter) holdsSQLField(literal *ast.CompositeLit) bool {
	return slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return false
		}
		name := types.ExprString(field.Key)
		return (name == "SQL" || name == "Name") && l.holdsSubquery(field.Value)
	})
}

// holdsSubquery looks at every constant within a string expression, so it sees
// through concatenation and fmt.Sprintf, but not through a variable.
func (l linter) holdsSubquery(expr ast.Expr) bool {
	if kind := l.info.TypeOf(expr).String(); kind != "string" && kind != "[]string" {
		return false
	}
	for node := range ast.Preorder(expr) {
		part, _ := node.(ast.Expr)
		value := l.info.Types[part].Value
		if value != nil && value.Kind() == constant.String &&
			readsATable.MatchString(isDistinct.ReplaceAllString(constant.StringVal(value), "")) {
			return true
		}
	}
	return false
}
