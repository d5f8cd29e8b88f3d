package payments

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Credential is one of the values that a gateway needs.
type Credential struct{ Name, Value string }

type gatewayAccount struct {
	TenantID          string      `json:"-"`
	ID                string      `json:"id"`
	Gateway           string      `json:"gateway"`
	SealedCredentials []byte      `json:"-"`
	UpdatedAt         models.Time `json:"updatedAt" gorm:"autoUpdateTime:false"`
}

// openAccount returns the tenant's credentials for a gateway, and their row, which is nil if it has none.
func openAccount(ctx context.Context, provider gateway.Gateway) (gateway.Account, *gatewayAccount, error) {
	tenant := models.CallerFrom(ctx).Tenant
	account := gateway.Account{TenantID: tenant.ID, TestMode: tenant.TestMode, Credentials: map[string]string{}}
	row, err := store.By[gatewayAccount](ctx, "gateway", provider.Describe().Name)
	if row == nil {
		return account, nil, err
	}
	plain, err := store.MasterKey(ctx).Open(row.ID, row.SealedCredentials)
	if err == nil {
		err = json.Unmarshal(plain, &account.Credentials)
	}
	return account, row, err
}

func missingCredentials(provider gateway.Gateway, account gateway.Account) []string {
	return slices.DeleteFunc(slices.Clone(provider.Describe().Credentials), func(name string) bool { return account.Credentials[name] != "" })
}

// saveCredentials keeps those that are not given.
func saveCredentials(ctx context.Context, provider gateway.Gateway, given []*Credential) error {
	account, before, err := openAccount(ctx, provider)
	if err != nil || len(given) == 0 {
		return err
	}
	described := provider.Describe()
	for i, credential := range given {
		field := fmt.Sprintf("credentials.%d.", i)
		if !slices.Contains(described.Credentials, credential.Name) {
			return models.Invalid(field+"name", "must be one of %v", described.Credentials)
		}
		if account.Credentials[credential.Name], err = input.Line(field+"value", credential.Value, input.MaxNote); err != nil {
			return err
		}
	}
	plain, err := json.Marshal(account.Credentials)
	if err != nil {
		return err
	}
	row := &gatewayAccount{ID: models.NewID("gwa"), Gateway: described.Name}
	if before != nil {
		row = new(*before)
	}
	row.SealedCredentials, row.UpdatedAt = store.MasterKey(ctx).Seal(row.ID, plain), store.Now(ctx)
	if before == nil {
		return audit.Create(ctx, "gateway_account.created", row.ID, row)
	}
	return audit.Update(ctx, "gateway_account.updated", row.ID, before, row)
}
