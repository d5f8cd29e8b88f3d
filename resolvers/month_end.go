package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/closing"
	"github.com/niaga-api/niaga/internal/books/journal"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/models"
)

func (query) JournalAccounts(ctx context.Context) ([]*journal.Account, error) {
	channels, err := payments.ConfiguredChannels(ctx)
	if err != nil {
		return nil, err
	}
	return journal.Accounts(ctx, channels)
}

func (mutation) JournalAccountSet(ctx context.Context, in journal.AccountInput) (*journal.Account, error) {
	channels, err := payments.ConfiguredChannels(ctx)
	if err != nil {
		return nil, err
	}
	return journal.SetAccount(ctx, channels, in)
}

func (mutation) BooksClose(ctx context.Context, through models.Date) (*models.Tenant, error) {
	return closing.Close(ctx, through)
}
