package spreadsheets

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/niaga-api/niaga/models"
)

const (
	maxUnpackedBytes = 256 << 20
	// Each picture is a part, and so is each sheet.
	maxParts          = 20_000
	maxDirectoryBytes = maxParts * 200
	// Excelize keeps sheets and their texts on disk once they pass maxPartInMemory. It holds every other part, such as styles and pictures, in memory.
	maxPartInMemory  = 1 << 20
	maxBytesInMemory = 48 << 20
	maxStyleBytes    = 8 << 20
	// maxElements is for the parts without cells, where each style, name and formula becomes a struct.
	maxElements = 500_000
	// It also holds the place of each text, and one whole row, in which every cell may repeat the longest text.
	maxTexts       = 3_000_000
	maxRowMarkup   = 2 << 20
	maxRowUnpacked = 64 << 20
)

var (
	errUnpacksLarge = models.Invalid("file", "the workbook unpacks to more than 256 MB, or to more than 48 MB of pictures and styles; save the sheet as CSV").
			Because("WORKBOOK_TOO_LARGE", nil)
	errTooManyParts = models.Invalid("file", "the workbook has more than 20,000 parts, such as sheets and pictures; save the sheet as CSV").
			Because("WORKBOOK_OF_MANY_PARTS", nil)
	errTooDense = models.Invalid("file", "the workbook has more than 3,000,000 different texts, 500,000 styles and formulas, or a row that is too large; save the sheet as CSV").
			Because("WORKBOOK_TOO_DENSE", nil)
)

func holdsCells(part *zip.File) bool {
	name := strings.ToLower(part.Name)
	return (strings.HasPrefix(name, "xl/worksheets/sheet") && strings.HasSuffix(name, ".xml")) || name == "xl/sharedstrings.xml"
}

// checkWorkbook refuses what Excelize could not read in bounded memory, and a damaged sheet, of which it would read the start and say nothing.
func checkWorkbook(ctx context.Context, path string) error {
	file, err := os.Open(path) //nolint:gosec // the path is Niaga's own copy
	if err != nil {
		return err
	}
	defer file.Close()
	archive, err := readDirectory(file)
	if err != nil {
		return err
	}
	if err := checkUnpackedSize(archive.File); err != nil {
		return err
	}
	var seen workbookSurvey
	for _, part := range archive.File {
		switch err := seen.read(part); {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errTooDense):
			return errTooDense
		case err != nil && holdsCells(part): // other parts need not be XML
			return errNotAWorkbook
		}
	}
	return nil
}

// rationed fails once it has been asked for more than it has left.
type rationed struct {
	io.ReaderAt
	left int64
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errTooManyParts
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// readDirectory stops early in a long one, since archive/zip keeps an entry for every part, however empty.
func readDirectory(file *os.File) (*zip.Reader, error) {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	source := &rationed{file, maxDirectoryBytes}
	archive, err := zip.NewReader(source, size)
	switch {
	case source.left < 0 || (err == nil && len(archive.File) > maxParts):
		return nil, errTooManyParts
	case err != nil:
		return nil, errNotAWorkbook
	}
	source.left = math.MaxInt64
	return archive, nil
}

// checkUnpackedSize needs only the archive's directory. Unpacking fails for a part that is longer than it says there.
func checkUnpackedSize(parts []*zip.File) error {
	var total, inMemory uint64
	for _, part := range parts {
		size := min(part.UncompressedSize64, maxUnpackedBytes+1)
		onDisk := size > maxPartInMemory && holdsCells(part)
		if total += size; !onDisk {
			inMemory += size
		}
		parsedWhole := !onDisk && !strings.HasPrefix(part.Name, "xl/media/") && part.Name != "xl/calcChain.xml"
		if total > maxUnpackedBytes || inMemory > maxBytesInMemory || (parsedWhole && size > maxStyleBytes) {
			return errUnpacksLarge
		}
	}
	return nil
}

// workbookSurvey counts shared texts, the bytes of the longest, the values of the row that has most, and the elements of parts without cells.
type workbookSurvey struct{ texts, longestText, widestRow, elements int64 }

func (s *workbookSurvey) tooDense() bool {
	return s.texts > maxTexts || s.widestRow*s.longestText > maxRowUnpacked || s.elements > maxElements
}

func (s *workbookSurvey) read(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	source := &io.LimitedReader{R: content, N: maxRowMarkup}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = charset.NewReaderLabel
	var values, textStart int64
	parsedWhole := !holdsCells(part)
	// open is how deep the decoder is in a row, a cell or a text, each of which may take maxRowMarkup.
	for open, lastRow := 0, 0; ; {
		token, err := decoder.Token()
		switch {
		case source.N == 0 || s.tooDense():
			return errTooDense
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		switch element := token.(type) {
		case xml.StartElement:
			name := element.Name.Local
			if open == 0 && parsedWhole {
				s.elements++
			}
			if open == 0 {
				source.N, textStart = maxRowMarkup, decoder.InputOffset()
				// Excelize joins a row to the one before unless its number is higher.
				if number := cmp.Or(rowNumber(element), lastRow+1); name == "row" && number > lastRow {
					values, lastRow = 0, number
				}
			}
			if open > 0 || name == "row" || name == "c" || name == "si" {
				open++
			}
			if name == "v" && open > 0 {
				values++
				s.widestRow = max(s.widestRow, values)
			}
		case xml.EndElement:
			if open = max(open-1, 0); element.Name.Local == "si" {
				s.texts, s.longestText = s.texts+1, max(s.longestText, decoder.InputOffset()-textStart)
			}
		}
	}
}

// rowNumber is 0 for a row that has none.
func rowNumber(element xml.StartElement) (number int) {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "r" {
			number, _ = strconv.Atoi(attribute.Value)
		}
	}
	return number
}
