package spreadsheets

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/niaga-api/niaga/models"
)

// maxAccentsInARow is more than Western text has. Other scripts have whole words outside ASCII.
const maxAccentsInARow = 3

var errNotText = models.Invalid("encoding", "the file is neither UTF-8 text nor XLSX; save it as CSV UTF-8, or name its encoding, as in --encoding windows-1251").
	Because("NOT_TEXT", nil)

// Decode turns a file into text. The encoding may be empty, as for decoded.
func Decode(content []byte, encodingName string) (string, error) {
	source, _, err := decoded(bytes.NewReader(content), encodingName)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(source)
	return string(text), err
}

// decoded reads a file as UTF-8. A byte-order mark outranks the encoding's name. With neither,
// a file that is not UTF-8 is guessed to be Windows-1252, which Excel writes, if it looks like Western text.
func decoded(file io.ReadSeeker, encodingName string) (text io.Reader, guessed bool, err error) {
	named := encoding.Nop
	if encodingName != "" {
		if named, err = htmlindex.Get(encodingName); err != nil {
			return nil, false, models.Invalid("encoding", "%.40q is not an encoding; give one as in --encoding windows-1252", encodingName)
		}
	}
	seen, err := surveyBytes(transform.NewReader(file, unicode.BOMOverride(named.NewDecoder())))
	switch {
	case err != nil:
		return nil, false, err
	case seen.hasZero || (seen.invalid > 0 && (seen.valid >= seen.invalid || seen.longestRun > maxAccentsInARow)):
		return nil, false, errNotText
	case seen.invalid > 0:
		named, guessed = charmap.Windows1252, true
	}
	_, err = file.Seek(0, io.SeekStart)
	return transform.NewReader(file, unicode.BOMOverride(named.NewDecoder())), guessed, err
}

// byteSurvey counts what is outside ASCII: characters that are valid UTF-8, and bytes that are not.
type byteSurvey struct {
	valid, invalid, longestRun int
	hasZero                    bool
}

func surveyBytes(source io.Reader) (seen byteSurvey, err error) {
	for reader, run := bufio.NewReader(source), 0; !seen.hasZero; {
		r, size, err := reader.ReadRune()
		switch run++; {
		case errors.Is(err, io.EOF):
			return seen, nil
		case err != nil:
			return seen, err
		case r < utf8.RuneSelf:
			seen.hasZero, run = r == 0, 0
		case size == 1:
			seen.invalid++
		default:
			seen.valid++
		}
		seen.longestRun = max(seen.longestRun, run)
	}
	return seen, nil
}
