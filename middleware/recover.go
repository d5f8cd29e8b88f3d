package middleware

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"

	"github.com/niaga-api/niaga/internal/transport/requests"
)

func recoverPanics() Plugin {
	return Plugin{Name: "recover", HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		answer := &recorder{ResponseWriter: w}
		defer func() {
			cause := recover()
			if cause == nil {
				return
			}
			if err, _ := cause.(error); errors.Is(err, http.ErrAbortHandler) {
				panic(cause)
			}
			err := fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			if answer.status == 0 {
				Fail(w, r, err)
				return
			}
			// Only a broken connection tells the caller that half an answer is not the whole.
			requests.From(r.Context()).Code = requests.Public(r.Context(), err).Code
			panic(http.ErrAbortHandler)
		}()
		next.ServeHTTP(answer, r)
	})}
}
