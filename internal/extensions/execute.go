package extensions

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/extensions/host"
	"github.com/niaga-api/niaga/models"
)

// Schema adds the extensions' fields to Niaga's executor, which is made with the schema that introspection must show.
func (s *Set) Schema(niaga func(shown *ast.Schema) graphql.ExecutableSchema) graphql.ExecutableSchema {
	if s.merged == nil {
		return niaga(nil)
	}
	return &executor{niaga(s.merged.schema), s}
}

// executor sends each root field to the executor that has it, in order and in the same transaction.
type executor struct {
	graphql.ExecutableSchema
	set *Set
}

// stretch is root fields that follow each other and have one owner, which is nil for Niaga.
type stretch struct {
	owner  *extension.Extension
	fields ast.SelectionSet
}

func (x *executor) Exec(ctx context.Context) graphql.ResponseHandler {
	stretches := x.split(graphql.GetOperationContext(ctx))
	if !slices.ContainsFunc(stretches, func(s stretch) bool { return s.owner != nil }) {
		return x.ExecutableSchema.Exec(ctx)
	}
	return func(ctx context.Context) *graphql.Response {
		var members [][]byte
		for _, part := range stretches {
			object := x.run(ctx, part)
			if !bytes.HasPrefix(object, []byte("{")) {
				return &graphql.Response{Data: []byte("null")}
			}
			members = append(members, object[1:len(object)-1])
		}
		return &graphql.Response{Data: slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))}
	}
}

func (x *executor) split(whole *graphql.OperationContext) (stretches []stretch) {
	root, canHaveAdded := map[ast.Operation]string{ast.Query: queryType, ast.Mutation: mutationType}[whole.Operation.Operation]
	if !canHaveAdded {
		return nil
	}
	for _, collected := range graphql.CollectFields(whole, whole.Operation.SelectionSet, []string{root}) {
		if owner := x.set.merged.owners[root+"."+collected.Name]; len(stretches) == 0 || stretches[len(stretches)-1].owner != owner {
			stretches = append(stretches, stretch{owner: owner})
		}
		field, last := *collected.Field, &stretches[len(stretches)-1]
		field.SelectionSet = collected.Selections
		last.fields = append(last.fields, &field)
	}
	return stretches
}

// run returns the stretch's data. Its errors join the others in the context.
func (x *executor) run(ctx context.Context, part stretch) []byte {
	whole := graphql.GetOperationContext(ctx)
	operation := *whole.Operation
	operation.SelectionSet = part.fields
	narrowed := &graphql.OperationContext{
		RawQuery: whole.RawQuery, OperationName: whole.OperationName, Doc: whole.Doc, Variables: whole.Variables, Operation: &operation,
		RecoverFunc: whole.RecoverFunc, ResolverMiddleware: whole.ResolverMiddleware, RootResolverMiddleware: whole.RootResolverMiddleware,
	}
	ctx = graphql.WithOperationContext(ctx, narrowed)
	if part.owner == nil {
		return x.ExecutableSchema.Exec(ctx)(ctx).Data
	}
	narrowed.ResolverMiddleware = x.guard(part.owner.Name, whole.ResolverMiddleware)
	data := part.owner.Schema.Exec(ctx)(ctx).Data
	_ = budget.From(ctx).Spend(budget.AnswerBytes, len(data)) // the budget keeps its refusal, which becomes the answer
	return data
}

// guard does for an extension's field what Niaga's own have from their directives and scalars.
func (x *executor) guard(name string, usual graphql.FieldMiddleware) graphql.FieldMiddleware {
	return func(ctx context.Context, resolve graphql.Resolver) (any, error) {
		field := graphql.GetFieldContext(ctx)
		// A method may use the transaction too, so it must wait its turn like a resolver.
		field.IsResolver = field.IsResolver || field.IsMethod
		if err := x.admit(ctx, field); err != nil {
			return nil, err
		}
		result, err := usual(ctx, func(ctx context.Context) (any, error) {
			ctx, end := host.Begin(ctx, x.set.hostOf(name, nil))
			defer end()
			return resolve(ctx)
		})
		return result, blame(name, err)
	}
}

func (x *executor) admit(ctx context.Context, field *graphql.FieldContext) error {
	// The definition in the operation is an interface's, when the field was asked for through one.
	definition := x.Schema().Types[field.Object].Fields.ForName(field.Field.Name)
	if definition.Directives.ForName(roleDirective) != nil {
		if err := models.CallerFrom(ctx).Require(graph.RoleOf(definition)); err != nil {
			return err
		}
	}
	for name, value := range field.Field.ArgumentMap(graphql.GetOperationContext(ctx).Variables) {
		if err := checkText(value); err != nil {
			return models.Invalid(name, "%s", err.Error())
		}
	}
	return nil
}

// checkText refuses the text that Niaga's own scalars do.
func checkText(value any) (err error) {
	switch value := value.(type) {
	case string:
		_, err = graph.UnmarshalText(value)
	case map[string]any:
		return checkText(slices.Collect(maps.Values(value)))
	case []any:
		for i := 0; i < len(value) && err == nil; i++ {
			err = checkText(value[i])
		}
	}
	return err
}
