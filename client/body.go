package client

import (
	"bytes"
	"io"
)

// memoryBody is an HTTP body whose content can be inspected without using it up.
type memoryBody struct {
	io.ReadCloser
	content []byte
}

func newMemoryBody(content []byte) *memoryBody {
	return &memoryBody{io.NopCloser(bytes.NewReader(content)), content}
}

func readAndClose(body io.ReadCloser) ([]byte, error) {
	if body == nil {
		return nil, nil
	}
	defer body.Close()
	return io.ReadAll(body)
}
