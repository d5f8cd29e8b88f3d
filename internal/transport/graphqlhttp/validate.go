package graphqlhttp

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"

	"github.com/niaga-api/niaga/models"
)

const (
	// maxSteps bounds validation, which visits a fragment again for each operation and fragment that uses it.
	maxSteps    = 100_000
	maxProblems = 20
	// A longer document may hold a long string, which every problem would quote and compare with the
	// names that it might have meant. It gets one problem, without suggestions.
	maxExplainedBytes = 16 << 10
)

// validation runs gqlparser's rules. They take no context, so it stops them with a panic.
type validation struct {
	steps, wantedProblems int
	problems              []problem
}

type enough struct{}

func validate(schema *ast.Schema, document *ast.QueryDocument, size int) (steps int, problems []problem) {
	v := &validation{wantedProblems: maxProblems}
	defer func() {
		if cause := recover(); cause != nil && cause != (enough{}) {
			panic(cause)
		}
		steps, problems = v.steps, v.problems
	}()
	chosen := rules.NewDefaultRules().GetInner()
	delete(chosen, rules.OverlappingFieldsCanBeMergedRule.Name) // checkMerging takes its place
	if size > maxExplainedBytes {
		v.wantedProblems, chosen[rules.ValuesOfCorrectTypeRule.Name] = 1, rules.ValuesOfCorrectTypeRuleWithoutSuggestions.RuleFunc
	}
	events := &validator.Events{}
	v.watch(events)
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		chosen[name](events, v.addError)
	}
	if validator.Walk(schema, document, events); v.problems == nil {
		for _, operation := range document.Operations {
			v.checkMerging([]ast.SelectionSet{operation.SelectionSet}, false)
		}
	}
	return v.steps, v.problems
}

func (v *validation) watch(events *validator.Events) {
	events.OnField(func(_ *validator.Walker, field *ast.Field) {
		v.step(1)
		for _, argument := range field.Arguments {
			if err := checkLiteral(argument.Value); err != nil {
				v.stop(err.At(argument.Name + err.Field))
			}
		}
	})
	events.OnFragmentSpread(func(*validator.Walker, *ast.FragmentSpread) { v.step(1) })
	events.OnDirective(func(*validator.Walker, *ast.Directive) { v.step(1) })
	// A rule converts each value with all that is inside it.
	events.OnValue(func(_ *validator.Walker, value *ast.Value) { v.step(countValues(value)) })
}

func countValues(value *ast.Value) int {
	count := 1
	for _, child := range value.Children {
		count += countValues(child.Value)
	}
	return count
}

func (v *validation) step(count int) {
	if v.steps += count; v.steps > maxSteps {
		v.stop(tooComplex("checking the document takes over %d steps; send one operation, with the fragments that it uses", maxSteps))
	}
}

// stop makes the refusal the only problem.
func (v *validation) stop(refusal *models.Error, locations ...gqlerror.Location) {
	v.problems = []problem{{refusal, locations}}
	panic(enough{})
}

func (v *validation) addError(options ...validator.ErrorOption) {
	found := &gqlerror.Error{}
	for _, option := range options {
		option(found)
	}
	v.problems = append(v.problems, problem{models.Errorf(models.CodeValidationFailed, "%s", found.Message), found.Locations})
	if len(v.problems) == v.wantedProblems {
		panic(enough{})
	}
}

// checkLiteral finds a number that is too large to read. gqlparser would blame the whole input for it,
// and inside a custom scalar would let it through for gqlgen to panic on.
func checkLiteral(value *ast.Value) *models.Error {
	if value.Kind == ast.IntValue || value.Kind == ast.FloatValue {
		if _, err := value.Value(nil); err != nil {
			return models.Invalid("", "is too large a number")
		}
	}
	for i, child := range value.Children {
		if err := checkLiteral(child.Value); err != nil {
			return err.At("." + cmp.Or(child.Name, strconv.Itoa(i)) + err.Field)
		}
	}
	return nil
}
