package app

import (
	"bufio"
	"cmp"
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
	if terminal, typed := p.terminal(); typed {
		p.notef("Type %s: ", what)
		defer p.notef("\n")
		secret, err := term.ReadPassword(terminal)
		return string(secret), err
	}
	return p.readLine(what)
}

func (p *program) terminal() (descriptor int, isOne bool) {
	file, isFile := p.Stdin.(*os.File)
	if !isFile {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// readNewPassphrase asks a person twice, since nothing can open a file whose passphrase was mistyped.
func (p *program) readNewPassphrase() (string, error) {
	passphrase, err := p.readSecret("a passphrase")
	if err != nil || passphrase == "" {
		return "", cmp.Or(err, errors.New("the passphrase is empty"))
	}
	if _, typed := p.terminal(); typed {
		if again, err := p.readSecret("it again"); again != passphrase {
			return "", cmp.Or(err, errors.New("the two passphrases differ"))
		}
	}
	return passphrase, nil
}

func (p *program) readLine(what string) (string, error) {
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
