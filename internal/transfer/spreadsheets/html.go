package spreadsheets

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// laysOutLines finds the tags that say where lines end. Without them the text's own line ends count, as they do in WordPress.
var laysOutLines = regexp.MustCompile(`(?i)<(p|br|div)[\s/>]`)

var otherSpaces = strings.NewReplacer("\t", " ", "\r", " ", "\f", " ", "\u00a0", " ")

// lineBreaks is how many part an element from the text around it.
var lineBreaks = map[atom.Atom]int{
	atom.P: 2, atom.H1: 2, atom.H2: 2, atom.H3: 2, atom.H4: 2, atom.H5: 2, atom.H6: 2, atom.Ul: 2, atom.Ol: 2, atom.Table: 2, atom.Blockquote: 2, atom.Hr: 2,
	atom.Div: 1, atom.Li: 1, atom.Tr: 1, atom.Dt: 1, atom.Dd: 1, atom.Section: 1, atom.Pre: 1,
}

// PlainText turns a description into paragraphs and lists. Brackets that are no tag, as in "<5 cm" or "<Merah>", stay.
func PlainText(markup string) string {
	if !strings.ContainsAny(markup, "<&") {
		return markup
	}
	var out textWriter
	ownLines, closesTags, hidden := !laysOutLines.MatchString(markup), strings.Contains(markup, "</"), false
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		kind := tokens.Next()
		raw := string(tokens.Raw()) // Token changes these bytes
		token := tokens.Token()
		switch element := token.DataAtom; {
		case kind == html.ErrorToken:
			out.write(raw, ownLines) // what followed a < that was never closed
			return out.text.String()
		case element == atom.Script || element == atom.Style || element == atom.Iframe || element == atom.Noscript || element == atom.Title:
			hidden = kind == html.StartTagToken
		case hidden || kind == html.CommentToken || kind == html.DoctypeToken:
		case kind == html.TextToken:
			out.write(token.Data, ownLines)
		case element == atom.Br:
			out.breaks++
		case element == atom.Td || element == atom.Th:
			out.space = true
		case element == 0 && kind == html.StartTagToken && !strings.ContainsAny(raw, ":=-") && !closesTags:
			out.write(raw, ownLines)
		case element == atom.Li:
			out.breaks, out.bullet = max(out.breaks, 1), kind == html.StartTagToken
		case !out.bullet:
			out.breaks = max(out.breaks, lineBreaks[element])
		}
	}
}

// textWriter holds back spaces and line breaks until more text follows them.
type textWriter struct {
	text          strings.Builder
	breaks        int
	space, bullet bool
}

func (w *textWriter) write(text string, ownLines bool) {
	if !ownLines {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	for i, line := range strings.Split(text, "\n") {
		if i > 0 && (w.breaks == 0 || i > 1) {
			w.breaks++
		}
		for j, word := range strings.Split(otherSpaces.Replace(line), " ") {
			if w.space = w.space || j > 0; word != "" {
				w.writeWord(word)
			}
		}
	}
}

func (w *textWriter) writeWord(word string) {
	switch {
	case w.text.Len() == 0:
	case w.breaks > 0:
		w.text.WriteString(strings.Repeat("\n", min(w.breaks, 2)))
	case w.space:
		w.text.WriteByte(' ')
	}
	if w.bullet {
		w.text.WriteString("• ")
	}
	w.text.WriteString(word)
	w.breaks, w.space, w.bullet = 0, false, false
}
