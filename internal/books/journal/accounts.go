package journal

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxCode = 40

const (
	cash          = "CASH"
	receivables   = "RECEIVABLES"
	chargebacks   = "CHARGEBACKS"
	tax           = "TAX"
	sales         = "SALES"
	discounts     = "DISCOUNTS"
	refunds       = "REFUNDS"
	taxInPrices   = "TAX_IN_PRICES"
	shipping      = "SHIPPING"
	surcharges    = "SURCHARGES"
	otherReceipts = "OTHER_RECEIPTS"
	gatewayFees   = "GATEWAY_FEES"
	// These two, and gatewaySent, have the code of another account. They are apart so that the other still equals its report.
	chargebacksOwed = "CHARGEBACKS_OWED"
	banked          = "BANKED"

	// channelCash is followed by a channel's code, and gatewaySent by a gateway's name.
	channelCash = cash + ":"
	gatewaySent = "SENT:"
)

type naming struct{ code, english, indonesian string }

var defaults = map[string]naming{
	cash:            {"1100", "Cash and bank", "Kas dan bank"},
	channelCash:     {"1110", "Cash at ", "Kas di "},
	receivables:     {"1200", "Receivables", "Piutang usaha"},
	banked:          {"1100", "Received from gateways", "Pencairan dari gateway"},
	gatewaySent:     {"1110", "Sent to the bank by ", "Dicairkan ke bank oleh "},
	tax:             {"2100", "Tax payable", "Utang pajak"},
	sales:           {"4000", "Sales", "Penjualan"},
	discounts:       {"4010", "Discounts", "Potongan penjualan"},
	refunds:         {"4020", "Refunds and returns", "Retur penjualan"},
	taxInPrices:     {"4030", "Tax included in prices", "Pajak yang termasuk dalam harga"},
	shipping:        {"4100", "Shipping charged", "Pendapatan ongkos kirim"},
	surcharges:      {"4200", "Channel fees charged", "Pendapatan biaya pembayaran"},
	otherReceipts:   {"4900", "Payments with no order", "Penerimaan tanpa pesanan"},
	gatewayFees:     {"6100", "Gateway fees", "Beban gateway pembayaran"},
	chargebacks:     {"6200", "Chargebacks", "Beban chargeback"},
	chargebacksOwed: {"6200", "Chargebacks that buyers owe again", "Chargeback yang ditagih kembali"},
}

func usualAccount(key string) naming {
	_, suffix, _ := strings.Cut(key, ":")
	usual := defaults[strings.TrimSuffix(key, suffix)]
	return naming{usual.code, usual.english + suffix, usual.indonesian + suffix}
}

func cashOf(channel string) string {
	if channel == "" {
		return cash
	}
	return channelCash + channel
}

// sentBy takes a gateway's name, or the code of one of its channels.
func sentBy(channel string) string {
	gateway, _, _ := strings.Cut(channel, "_")
	return gatewaySent + gateway
}

// Account is what the shop's own books call an account. It has a row once the owner has set it.
type Account struct {
	TenantID string `json:"-"`
	ID       string `json:"-"`
	Key      string `json:"key"`
	Code     string `json:"code"`
	Name     string `json:"name"`
}

// TableName is for GORM.
func (Account) TableName() string { return "journal_accounts" }

// AccountInput sets an account. A nil Name keeps the one that it has.
type AccountInput struct {
	Key, Code string
	Name      *string
}

// chart is a tenant's accounts.
type chart struct {
	set        map[string]*Account
	indonesian bool
}

func loadChart(ctx context.Context) (chart, error) {
	rows, err := store.All[Account](store.Scoped(ctx))
	loaded := chart{map[string]*Account{}, strings.HasPrefix(models.CallerFrom(ctx).Tenant.Locale, "id")}
	for _, row := range rows {
		loaded.set[row.Key] = row
	}
	return loaded, err
}

func (c chart) account(key string) *Account {
	if set := c.set[key]; set != nil {
		return set
	}
	usual := usualAccount(key)
	if c.indonesian {
		return &Account{Key: key, Code: usual.code, Name: usual.indonesian}
	}
	return &Account{Key: key, Code: usual.code, Name: usual.english}
}

// Accounts lists them in the order of their default codes. The cash of the given channels is there even before any has moved.
func Accounts(ctx context.Context, channels []string) (accounts []*Account, _ error) {
	chart, err := loadChart(ctx)
	if err != nil {
		return nil, err
	}
	used, err := totals.Cash.All(ctx, totals.Scope{})
	for _, total := range used {
		channels = append(channels, total.Subject)
	}
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(defaults)), func(key string) bool { return strings.HasSuffix(key, ":") })
	for _, channel := range channels {
		if channel != "" {
			keys = append(keys, cashOf(channel))
		}
		if channel != "" && channel != totals.ImportedChannel {
			keys = append(keys, sentBy(channel))
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		accounts = append(accounts, chart.account(key))
	}
	slices.SortStableFunc(accounts, func(a, b *Account) int { return strings.Compare(usualAccount(a.Key).code, usualAccount(b.Key).code) })
	return accounts, err
}

// SetAccount changes one of those that Accounts lists.
func SetAccount(ctx context.Context, channels []string, in AccountInput) (*Account, error) {
	accounts, err := Accounts(ctx, channels)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(accounts, func(account *Account) bool { return strings.EqualFold(account.Key, strings.TrimSpace(in.Key)) })
	if i < 0 {
		return nil, models.Invalid("key", "is not an account of the journal; the query journalAccounts lists them")
	}
	before, account := accounts[i], new(*accounts[i])
	if account.Code, err = input.Line("code", in.Code, maxCode); err != nil {
		return nil, err
	}
	if in.Name != nil {
		if account.Name, err = input.Line("name", *in.Name, input.MaxName); err != nil {
			return nil, err
		}
	}
	if account.ID != "" {
		return account, audit.Update(ctx, "journal_account.updated", account.ID, before, account)
	}
	account.ID = models.NewID("jac")
	return account, audit.Create(ctx, "journal_account.created", account.ID, account)
}
