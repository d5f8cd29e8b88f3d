package spreadsheets

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/niaga-api/niaga/models"
)

var errNotText = models.Invalid("encoding", "the file is not UTF-8 text; save it as CSV UTF-8, or name its encoding, as in --encoding windows-1252").Because("NOT_TEXT", nil)

// Decode turns a file into text. A byte-order mark outranks the encoding, which may be empty for UTF-8.
func Decode(content []byte, encodingName string) (string, error) {
	source, err := decoded(bytes.NewReader(content), encodingName)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(source)
	return string(text), err
}

// decoded is Decode for a stream.
func decoded(file io.Reader, encodingName string) (text io.Reader, err error) {
	named := encoding.Nop
	if encodingName != "" {
		if named, err = htmlindex.Get(encodingName); err != nil {
			return nil, models.Invalid("encoding", "%.40q is not an encoding; give one as in --encoding windows-1252", encodingName)
		}
	}
	return onlyText{transform.NewReader(file, transform.Chain(unicode.BOMOverride(named.NewDecoder()), encoding.UTF8Validator))}, nil
}

// onlyText fails with errNotText at bytes that no text has.
type onlyText struct{ source io.Reader }

func (t onlyText) Read(to []byte) (int, error) {
	size, err := t.source.Read(to)
	if errors.Is(err, encoding.ErrInvalidUTF8) || bytes.IndexByte(to[:size], 0) >= 0 {
		return 0, errNotText
	}
	return size, err
}
