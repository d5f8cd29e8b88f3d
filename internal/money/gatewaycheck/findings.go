package gatewaycheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
)

func isPaid(state *gateway.State) bool { return len(state.Payments) > 0 }

func failure(err error, advice string) finding {
	return failed.because("%s. %s", strings.TrimRight(err.Error(), ". "), advice)
}

func (c *Check) judgeCreate(err error) finding {
	charge := fmt.Sprintf("%s for %s %s", c.Charge.Reference, c.Charge.Currency, c.Charge.Amount.Major(c.Charge.Currency))
	if err == nil {
		return passed.because("Made the charge %s.", charge)
	}
	if _, refused := errors.AsType[*gateway.Refusal](err); refused {
		return failure(err, "Check the credentials, and that the account may use this channel. If the amount is too small, raise it with --amount.")
	}
	return failure(err, "The charge "+charge+" may or may not exist. Check that this machine reaches the gateway, and try again.")
}

func lookupFailure(err error) finding {
	return failure(err, "Check that the credentials may read charges, and try again.")
}

func (c *Check) judgeLookup(state *gateway.State, err error) finding {
	switch {
	case errors.Is(err, gateway.ErrNotFound) && c.Charge.GatewayID == "":
		return unproven.because("The gateway does not show the charge. Some show a page only once the payer has used it.")
	case err != nil:
		return lookupFailure(err)
	case state.Status != gateway.Open && !isPaid(state):
		return failed.because("The new charge is already %s. See why in the gateway's dashboard.", state.Status)
	}
	return passed.because("The charge is %s.", state.Status)
}

func howToPay(state *gateway.State, wait time.Duration) finding {
	var ways []string
	for _, way := range []struct{ name, value string }{
		{"biller code", state.BillerCode}, {"virtual account", state.VANumber}, {"QR string", state.QRString}, {"page", state.PaymentURL},
	} {
		if way.value != "" {
			ways = append(ways, way.name+" "+way.value)
		}
	}
	return waiting.because("Pay within %s, with the gateway's simulator or a test card: %s", wait, strings.Join(ways, ", "))
}

func judgeCancel(err error) finding {
	if err != nil {
		return failure(err, "Check that the credentials may end charges, and end this one in the gateway's dashboard.")
	}
	return passed.because("The gateway took the request to cancel.")
}

func judgeLastLookup(state *gateway.State, err error) finding {
	switch {
	case errors.Is(err, gateway.ErrNotFound):
		return unproven.because("The gateway does not show the charge. Some do not show one that ended unused.")
	case err != nil:
		return lookupFailure(err)
	case isPaid(state):
		return passed.because("The charge is paid, so nothing was left to cancel. To try that, run again without paying.")
	case state.Status == gateway.Open:
		return unproven.because("The charge still reads as open, as it may at a gateway that does not show a cancellation. See for yourself that it cannot be paid.")
	}
	return passed.because("The charge is %s.", state.Status)
}

func (c *Check) judgeCallback(actions []string, paid bool) finding {
	setUp := "that the server is running, that the gateway can reach it, and that its dashboard has the callback URL " + c.CallbackURL
	switch {
	case c.CallbackURL == "":
		return skipped.because("The sandbox sends no callbacks.")
	case slices.Contains(actions, callbackAccepted):
		return passed.because("An authentic callback reached the server.")
	case slices.Contains(actions, callbackRefused):
		return failed.because("A callback reached the server, but was not authentic. Compare the stored credentials (%s) with the gateway's dashboard.",
			strings.Join(c.Gateway.Describe().Credentials, ", "))
	case slices.Contains(actions, callbackUnconfirmed):
		return failed.because("A callback reached the server, which could not confirm it. Check that the server reaches the gateway, and that the credentials may read payments.")
	case paid:
		return failed.because("The charge was paid, but no callback arrived. Check %s", setUp)
	}
	return unproven.because("None arrived, but a gateway need not send one for an unpaid charge. Run again and pay it, after checking %s", setUp)
}
