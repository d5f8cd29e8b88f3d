package middleware

import "net/http"

// recorder notes what was answered. Unwrap lets http.ResponseController flush through it.
type recorder struct {
	http.ResponseWriter
	// status is 0 until the answer has begun.
	status int
	// body keeps up to its capacity.
	body []byte
}

func (r *recorder) WriteHeader(status int) {
	if r.status == 0 {
		r.status = status
	}
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(content []byte) (int, error) {
	if r.status == 0 {
		r.status = http.StatusOK
	}
	r.body = append(r.body, content[:min(len(content), cap(r.body)-len(r.body))]...)
	return r.ResponseWriter.Write(content)
}

func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
