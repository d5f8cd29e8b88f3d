package graphqlhttp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

const (
	maxVariableValues = 50_000
	maxListLength     = 10_000
	// bytesPerValue is about what a decoded value takes in memory.
	bytesPerValue = 200
	valuesPerCost = 20
)

// decodeVariables measures the text, which is valid JSON or empty, before it decodes it.
func decodeVariables(ctx context.Context, text json.RawMessage) (variables map[string]any, _ error) {
	if len(text) == 0 {
		return nil, nil
	}
	shape := input.MeasureJSON(text)
	switch {
	case shape.LongestList > maxListLength:
		return nil, tooComplex("a list in the variables has %d elements, and the limit is %d", shape.LongestList, maxListLength)
	case shape.Values > maxVariableValues:
		return nil, tooComplex("the variables have %d values, and the limit is %d", shape.Values, maxVariableValues)
	case shape.Depth > maxNesting:
		return nil, tooComplex("the variables are nested %d deep, and the limit is %d", shape.Depth, maxNesting)
	}
	requests.From(ctx).Bill.Add(shape.Values / valuesPerCost)
	if err := requests.Hold(ctx, len(text)+shape.Values*bytesPerValue); err != nil {
		return nil, err
	}
	err := requests.DecodeJSON("variables", text, &variables)
	return variables, err
}

// coerceVariables checks the variables against their types, and fills in defaults.
func coerceVariables(schema *ast.Schema, operation *ast.OperationDefinition, given map[string]any) (map[string]any, error) {
	variables, err := validator.VariableValues(schema, operation, given)
	if mismatch, ok := errors.AsType[*gqlerror.Error](err); ok {
		return nil, models.Errorf(models.CodeValidationFailed, "%s", mismatch.Message).At(dotted(mismatch.Path[1:])) // the path starts with "variable"
	}
	for _, variable := range operation.VariableDefinitions {
		if err := checkEnums(schema, variable.Type, variables[variable.Variable]); err != nil {
			return nil, err.At(variable.Variable + err.Field)
		}
	}
	return variables, err
}

// checkEnums closes a gap in gqlparser, which lets "owner" pass for OWNER and hands it on unchanged.
func checkEnums(schema *ast.Schema, of *ast.Type, value any) *models.Error {
	definition := schema.Types[of.Name()]
	if definition.Kind == ast.Scalar {
		return nil
	}
	switch value := value.(type) {
	case string:
		if definition.EnumValues.ForName(value) == nil {
			return models.Errorf(models.CodeValidationFailed, "%q is not a valid %s; write it in capitals", value, definition.Name)
		}
	case []string: // a single value that gqlparser has made into a list
		return checkEnums(schema, of, value[0])
	case []any:
		for i, element := range value {
			if err := checkEnums(schema, of, element); err != nil {
				return err.At(fmt.Sprintf(".%d%s", i, err.Field))
			}
		}
	case map[string]any:
		for _, field := range definition.Fields {
			if err := checkEnums(schema, field.Type, value[field.Name]); err != nil {
				return err.At("." + field.Name + err.Field)
			}
		}
	}
	return nil
}
