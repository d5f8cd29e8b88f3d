package requests

import (
	"fmt"
	"net/http"
)

// refusalPage is in both languages, because the shop is not known. It repeats nothing of the request.
const refusalPage = `<!doctype html>
<html lang="id"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>%[1]s</title></head>
<body><main><h1>%[1]s</h1><p lang="en">%[2]s</p></main></body></html>
`

func refuseWithPage(w http.ResponseWriter, r *http.Request, status int) {
	indonesian, english := "Halaman ini tidak ditemukan. Mintalah tautan baru kepada toko.", "This page was not found. Ask the shop for a new link."
	if status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
		indonesian, english = "Toko sedang sibuk. Coba lagi sebentar lagi.", "The shop is busy. Try again in a moment."
	}
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	w.Header().Set("Referrer-Policy", "no-referrer")
	WriteAs(w, r, status, "text/html", fmt.Appendf(nil, refusalPage, indonesian, english))
}
