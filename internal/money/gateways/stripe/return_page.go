package stripe

import (
	"io"
	"net/http"
)

// ReturnPath is where a payer arrives if the charge has no ReturnURL, since Stripe insists on having one.
const ReturnPath = "/stripe/return"

// ReturnPage does not say that anything is paid: anyone can open it, and a bank debit takes days.
func ReturnPage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	_, _ = io.WriteString(w, returnPage) // The payer may have left.
}

const returnPage = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Thank you</title>
<p>Thank you. The shop will confirm your payment, and you can close this page.</p>
<p lang="id">Terima kasih. Toko akan mengonfirmasi pembayaran Anda, dan halaman ini boleh ditutup.</p>
</html>
`
