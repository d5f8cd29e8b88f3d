package middleware

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

const (
	maxLoggedBody = 16 << 10
	redacted      = "[redacted]"
)

func logger(log *slog.Logger) Plugin {
	return Plugin{Name: "logger", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		ctx, started, answer := r.Context(), time.Now(), &recorder{ResponseWriter: w}
		debug := log.Enabled(ctx, slog.LevelDebug)
		if debug {
			answer.body = make([]byte, 0, maxLoggedBody)
		}
		defer func() {
			attributes := summary(r, cmp.Or(answer.status, http.StatusOK), time.Since(started))
			if debug {
				attributes = append(attributes, contents(r, answer)...)
			}
			log.LogAttrs(ctx, slog.LevelInfo, "request", attributes...)
		}()
		next.ServeHTTP(answer, r)
	})}
}

func summary(r *http.Request, status int, duration time.Duration) []slog.Attr {
	seen := requests.From(r.Context())
	var tenant, actor string
	if caller := seen.Caller; caller != nil {
		actor = *caller.Actor.ID
		if caller.Tenant != nil {
			tenant = caller.Tenant.Slug
		}
	}
	return []slog.Attr{
		slog.String("request_id", models.RequestIDFrom(r.Context())),
		slog.String("method", r.Method),
		slog.String("path", shorten(withoutOrderTokens(r.URL.Path))),
		slog.String("operation", shorten(withoutOrderTokens(seen.OperationName))),
		slog.String("tenant", tenant),
		slog.String("actor", actor),
		slog.String("client", seen.Client.String()),
		slog.Int("status", status),
		slog.String("code", string(seen.Code)),
		slog.Float64("duration_ms", float64(duration.Microseconds())/1000),
	}
}

func shorten(text string) string { return strings.ToValidUTF8(text[:min(len(text), 200)], "") }

func contents(r *http.Request, answer *recorder) []slog.Attr {
	seen := requests.From(r.Context())
	headers := map[string]string{}
	for name, values := range r.Header {
		if headers[name] = withoutOrderTokens(strings.Join(values, ", ")); secretName.MatchString(name) {
			headers[name] = redacted
		}
	}
	return []slog.Attr{
		slog.Any("headers", headers),
		slog.String("request_body", redactBody(seen.BodySoFar(), seen.FreeOfSecrets)),
		slog.String("response_body", redactBody(answer.body, seen.FreeOfSecrets)),
	}
}

// orderToken matches the end of an order's link, even if that was cut short, or percent-encoded any number of times.
var orderToken = regexp.MustCompile(`(?i)(o|%(25)*[46]f)(l|%(25)*[46]c)(_|%(25)*5f)[\d%]+(_|5f)[\w%]+`)

func withoutOrderTokens(text string) string {
	if !strings.ContainsAny(text, "_%") {
		return text
	}
	return orderToken.ReplaceAllString(text, redacted)
}

var secretName = regexp.MustCompile(`(?i)secret|password|token|signature|authorization|cookie|credential|api.?key`)

// redactBody cannot go by names alone, because an alias or a variable can give a secret any name.
// So it hides all text unless the body is known to be free of secrets.
func redactBody(body []byte, showText bool) string {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	var value any
	if len(body) >= maxLoggedBody || decoder.Decode(&value) != nil {
		return fmt.Sprintf("[%d bytes]", len(body))
	}
	text, _ := json.Marshal(redact(value, showText)) // it was just decoded
	return withoutOrderTokens(string(text))
}

func redact(value any, showText bool) any {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			if value[name] = redact(member, showText); secretName.MatchString(name) {
				value[name] = redacted
			}
		}
	case []any:
		for i, element := range value {
			value[i] = redact(element, showText)
		}
	case string:
		if !showText {
			return redacted
		}
	}
	return value
}
