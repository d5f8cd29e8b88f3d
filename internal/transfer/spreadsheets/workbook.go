package spreadsheets

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/niaga-api/niaga/models"
)

// maxSheetsTried bounds the search for the sheet that fits best.
const maxSheetsTried = 20

var (
	zipStart = []byte("PK\x03\x04")
	// oldExcelStart also starts a workbook that has a password.
	oldExcelStart = []byte("\xd0\xcf\x11\xe0")

	errNotAWorkbook = models.Invalid("file", "the file cannot be read as XLSX; save it as XLSX without a password, or as CSV").Because("NOT_A_WORKBOOK", nil)
)

// withWorkbook uses the sheet that the person named, or else the first visible one whose header fits best.
func (c *Conversion) withWorkbook(ctx context.Context, path string, r *Reading, use func(*sheet) error) error {
	if err := checkWorkbook(ctx, path); err != nil {
		return err
	}
	book, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxPartInMemory, TmpDir: c.folder})
	if err != nil {
		return errNotAWorkbook
	}
	defer book.Close()
	if err := showPlainValues(book); err != nil {
		return errNotAWorkbook
	}
	c.Sheets = book.GetSheetList()
	var best *sheet
	for _, name := range c.sheetsToTry(book, r.Format.Sheet) {
		rows, err := book.Rows(name)
		if err != nil {
			return errNotAWorkbook
		}
		defer rows.Close()
		if found := openRows(rows, r.known); best == nil || found.score > best.score {
			best, c.Sheet = found, name
		}
	}
	switch {
	case len(c.Sheets) == 0:
		return errNotAWorkbook
	case best == nil:
		return models.Invalid("sheet", "name one of the workbook's sheets: %.200q", c.Sheets)
	}
	return use(best)
}

func (c *Conversion) sheetsToTry(book *excelize.File, named string) []string {
	return slices.DeleteFunc(slices.Clone(c.Sheets), func(name string) bool {
		if named != "" {
			return !strings.EqualFold(name, named)
		}
		visible, _ := book.GetSheetVisible(name) // a sheet with a bad name is not tried
		return !visible || slices.Index(c.Sheets, name) >= maxSheetsTried
	})
}

// openRows finds the header among a sheet's first rows.
func openRows(rows *excelize.Rows, known *TitleIndex) *sheet {
	line := 0
	next := func() (rawRow, error) {
		if line++; !rows.Next() {
			if rows.Error() != nil {
				return rawRow{}, errNotAWorkbook
			}
			return rawRow{}, io.EOF
		}
		cells, err := rows.Columns()
		if err != nil {
			return rawRow{}, errNotAWorkbook
		}
		size := 0
		for i, cell := range cells {
			if cells[i], size = lineEnds.Replace(cell), size+len(cell); size > MaxRowBytes {
				return rawRow{line: line}, errRowTooLong
			}
		}
		return rawRow{line, cells}, nil
	}
	found, first := &sheet{}, []scanned{}
	for range MaxLinesAboveHeader {
		read, err := next()
		if first = append(first, scanned{read, err}); err != nil {
			break
		}
		if found.consider(read, known) {
			first = nil
		}
	}
	found.next = func() (rawRow, error) {
		if len(first) == 0 {
			return next()
		}
		read := first[0]
		first = first[1:]
		return read.rawRow, read.err
	}
	return found
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// literalInFormat is what a number format shows as it is, or a colour or a locale in brackets.
	literalInFormat = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	zeroPadding     = regexp.MustCompile(`^0[0#\\ -]+$`)
)

// noFormat is an id that is neither built in nor free for a workbook's own formats, so Excelize shows the value as it is.
const noFormat = 163

// asPercentage is the built-in format 0.00%. Shown plainly, a discount of 10% would be an amount of 0.1.
const asPercentage = 10

// showPlainValues changes the workbook's number formats, in memory, so that a number shows all its digits with no
// currency or rounding, and a date shows in one order. A format such as 00000 stays, since its zeros are part of a code.
func showPlainValues(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	codes, used := map[int]string{}, len(book.Styles.CellXfs.Xf)
	if book.Styles.NumFmts != nil {
		for _, custom := range book.Styles.NumFmts.NumFmt {
			codes[custom.NumFmtID] = custom.FormatCode
		}
	}
	dateStyle, dateErr := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")})
	timeStyle, timeErr := book.NewStyle(&excelize.Style{CustomNumFmt: new("hh:mm:ss")})
	if err := cmp.Or(dateErr, timeErr); err != nil {
		return err
	}
	styles := book.Styles.CellXfs.Xf
	asDate, asTime := styles[dateStyle].NumFmtID, styles[timeStyle].NumFmtID
	for i := range used {
		id := *cmp.Or(styles[i].NumFmtID, new(0))
		switch code := strings.ToLower(literalInFormat.ReplaceAllString(codes[id], "")); {
		case zeroPadding.MatchString(codes[id]):
		case strings.ContainsAny(code, "dy") || (code == "" && isBuiltInDate(id)):
			styles[i].NumFmtID = asDate
		case strings.Contains(code, "h") || (code == "" && 18 <= id && id <= 21):
			styles[i].NumFmtID = asTime
		case strings.Contains(code, "%") || (code == "" && (id == 9 || id == asPercentage)):
			styles[i].NumFmtID = new(asPercentage)
		default:
			styles[i].NumFmtID = new(noFormat)
		}
	}
	return nil
}

// isBuiltInDate follows ECMA-376, part 1, 18.8.30.
func isBuiltInDate(id int) bool {
	return (14 <= id && id <= 17) || id == 22 || (27 <= id && id <= 31) || id == 36 || (50 <= id && id <= 58)
}
