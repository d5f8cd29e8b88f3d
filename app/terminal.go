package app

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/niaga-api/niaga/models"
)

// readSecret takes one line of standard input, which keeps a secret out of the process list and the shell's history.
func (p *program) readSecret(what string) (string, error) {
	if file, ok := p.Stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.notef("Type %s: ", what)
		defer p.notef("\n")
		secret, err := term.ReadPassword(int(file.Fd()))
		return string(secret), err
	}
	lines := bufio.NewScanner(p.Stdin)
	if !lines.Scan() {
		return "", errors.Join(fmt.Errorf("give %s on standard input", what), lines.Err())
	}
	return lines.Text(), nil
}

func (p *program) printJSON(value any) error { return json.NewEncoder(p.Stdout).Encode(value) }

// asFlagError rewords an error about the input "timeZone" as one about the flag --time-zone.
func asFlagError(err error) error {
	known, ok := errors.AsType[*models.Error](err)
	if !ok || known.Field == "" {
		return err
	}
	var flag strings.Builder
	for _, letter := range known.Field {
		if unicode.IsUpper(letter) {
			flag.WriteByte('-')
		}
		flag.WriteRune(unicode.ToLower(letter))
	}
	return known.At("--" + flag.String())
}

// confirm prints the message unless the work failed.
func (p *program) confirm(message string, err error) error {
	if err == nil {
		p.printf("%s\n", message)
	}
	return err
}
