package app

import "github.com/niaga-api/niaga/internal/transfer/spreadsheets"

// showColumns quotes what came from the file, so that none of it can steer the terminal.
func showColumns(p *program, file *spreadsheets.Conversion) {
	if len(file.Sheets) > 1 {
		p.notef("Reading the sheet %q of %q. --sheet names another.\n", file.Sheet, file.Sheets)
	}
	var ignored []string
	for _, column := range file.Columns {
		if column.Field == "" {
			ignored = append(ignored, column.Title)
		} else if column.Sample != "" {
			p.notef("Reading %q as %s, such as %q.\n", column.Title, column.Field, column.Sample)
		}
	}
	if len(ignored) > 0 {
		p.notef("Ignoring the columns %q.\n", ignored)
	}
	for _, column := range file.Columns {
		if column.Resembles != "" {
			p.notef("Warning: the column %q, which holds %q, is not read. If it is the %s, pass --map %q.\n",
				column.Title, column.Sample, column.Resembles, column.Title+"="+column.Resembles)
		}
	}
}

func showNotes(p *program, path string, notes spreadsheets.Notes) {
	for _, note := range notes {
		p.notef("%s: note: %s", path, note.First)
		if note.LeftOut {
			p.notef("; the cell is left out")
		}
		if note.Count > 1 {
			p.notef(" (and %d more like it)", note.Count-1)
		}
		p.notef("\n")
	}
}
