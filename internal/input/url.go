package input

import "net/url"

const maxURL = 2000

// WebURL cleans and parses an http or https URL with a host. Any other line of text gets the
// caller's own refusal, since each field has its own wording and reason.
func WebURL(field, text string, refusal error) (cleaned string, parsed *url.URL, err error) {
	if cleaned, err = Line(field, text, maxURL); err != nil {
		return "", nil, err
	}
	parsed, err = url.Parse(cleaned)
	if err != nil || (parsed.Scheme != "https" && parsed.Scheme != "http") || parsed.Hostname() == "" {
		return "", nil, refusal
	}
	return cleaned, parsed, nil
}
