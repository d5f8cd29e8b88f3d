package spreadsheets

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/models"
)

// maxGuidanceRows is how many rows of advice a marketplace's template may have below its header.
const maxGuidanceRows = 6

const countedThings = `(keseluruhan|semua|data|baris|barang|produk|stok|pelanggan|orang|pesanan|transaksi|penjualan|customers?|products?|items?|orders?|rows?|records?|stock|sales)`

var (
	totalLabel = regexp.MustCompile(`(?i)^(grand |sub ?)?(total|jumlah)( ` + countedThings + `)?\s*([:=].*|\s[\d.,]+( ` + countedThings + `)?)?$`)
	signOff    = regexp.MustCompile(`(?i)^(dicetak|diekspor|diunduh|printed|exported|generated|downloaded)( (pada|oleh|tanggal|dari|on|at|by|from)\b|:)`)
	guidance   = regexp.MustCompile(`(?i)^(wajib|opsional|mandatory|required|optional|conditional)\b|^(\S+\s+){5}|^[(\[]\D+[)\]]$`)
	noTitle    = regexp.MustCompile(`(?i)^(rp)?\PL*\d\PL*$|\S@\S`)
	ruling     = regexp.MustCompile("^[-=_*~`]{3,}$")
	secret     = regexp.MustCompile(`pass|sandi|hash|secret|activationkey|sessiontoken`)

	ErrNotARecord = models.Invalid("", "is a total, a heading or advice, and is skipped").Because("ROW_SKIPPED", nil)
)

// tableRows are a sheet's rows without those that hold no record: empty ones, totals, a repeated header, and a template's advice.
type tableRows struct {
	reading *Reading
	source  *sheet
	// width ends with the last column that has a title or a field.
	width int
	// ahead are the first rows, which were read to look for advice.
	ahead []scanned
}

type scanned struct {
	rawRow
	err error
}

func newTableRows(r *Reading, source *sheet) *tableRows {
	t := &tableRows{reading: r, source: source}
	for _, column := range r.Columns {
		if column.Title != "" || column.Chosen {
			t.width = column.Number
		}
	}
	// A file without a header is read by the numbers of its columns, and its first row must not be lost as their titles.
	if source.score == 0 && slices.ContainsFunc(r.feeds, func(f feed) bool { return noTitle.MatchString(f.column.Title) }) {
		t.ahead, source.header.cells = []scanned{{rawRow: source.header}}, nil
		return t
	}
	for range maxGuidanceRows {
		read, err := source.next()
		t.ahead = append(t.ahead, scanned{read, err})
		if err != nil || t.anyFigure(read, func(cell string) bool { _, marks := r.Numbers.Readings(cell); return len(marks) > 0 }) {
			break
		}
		if t.anyFigure(read, func(cell string) bool { return guidance.MatchString(cell) }) {
			for _, advice := range t.ahead {
				if slices.ContainsFunc(advice.cells, IsFilled) {
					r.Note(advice.line, ErrNotARecord)
				}
			}
			t.ahead = nil
		}
	}
	return t
}

// anyFigure tests the cells that should hold money or a count.
func (t *tableRows) anyFigure(read rawRow, test func(cell string) bool) bool {
	return slices.ContainsFunc(t.reading.feeds, func(f feed) bool {
		return (f.field.Form == AsMoney || f.field.Form == AsCount) && test(strings.TrimSpace(read.at(f.column)))
	})
}

func (t *tableRows) next() (rawRow, error) {
	for {
		var read scanned
		if len(t.ahead) > 0 {
			read, t.ahead = t.ahead[0], t.ahead[1:]
		} else {
			read.rawRow, read.err = t.source.next()
		}
		switch {
		case read.err != nil:
			return read.rawRow, read.err
		case !slices.ContainsFunc(read.cells, IsFilled):
		case isDecoration(read.cells, t.source.header.cells):
			t.reading.Note(read.line, ErrNotARecord)
		default:
			return read.rawRow, nil
		}
	}
}

// isDecoration reports whether a row is a footer, or repeats the header.
func isDecoration(cells, titles []string) bool {
	first := slices.IndexFunc(cells, IsFilled)
	return first >= 0 && (isFooter(cells[first:]) || (len(titles) > 1 && slices.Equal(cells, titles)))
}

// isFooter takes a label such as "Total" with only figures after it. A product "Total Care" has a longer name, or a code.
func isFooter(cells []string) bool {
	label := strings.TrimSpace(cells[0])
	if len(label) > maxTitleBytes || (!totalLabel.MatchString(label) && !signOff.MatchString(label) && !ruling.MatchString(label)) {
		return false
	}
	return !slices.ContainsFunc(cells[1:], func(cell string) bool {
		return strings.ContainsFunc(strings.TrimPrefix(strings.TrimSpace(cell), "Rp"), unicode.IsLetter)
	})
}

// CheckWidth passes any row of a workbook, whose cells cannot slip.
func (t *tableRows) checkWidth(read rawRow) error {
	if t.source.separator == 0 {
		return nil
	}
	return CheckWidth(read.cells, t.width, t.source.separator)
}

// sampleOf shows nothing of a column such as WordPress's user_pass.
func sampleOf(column *Column, cell string) string {
	if !IsFilled(cell) || secret.MatchString(column.Key) {
		return ""
	}
	return strings.Join(strings.Fields(fmt.Sprintf("%.*s", sampleRunes, plainCell(cell))), " ")
}

// CheckWidth finds a separator that should have been inside quotes.
func CheckWidth(cells []string, width int, separator byte) error {
	if len(cells) > width && slices.ContainsFunc(cells[width:], IsFilled) {
		return models.Invalid("", "has more cells than the header; put quotes around a cell that holds %q", separator).
			Because("TOO_MANY_CELLS", models.Details{"text": string(separator)})
	}
	return nil
}
