package app

import (
	"context"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/internal/money/gatewaycheck"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type gatewayCommand struct {
	Check gatewayCheckCommand `cmd:"" help:"Try a test-mode tenant's credentials: make a charge, look it up, wait for a callback, and cancel it."`
}

type gatewayCheckCommand struct {
	Tenant  string        `required:"" help:"The slug of a tenant in test mode."`
	Channel string        `required:"" help:"The channel's code, such as midtrans_qris."`
	Amount  *int64        `help:"What to charge, in minor units. The channel's smallest by default."`
	Wait    time.Duration `default:"2m" help:"How long to wait for a callback before cancelling, up to 30m."`
	Listen  string        `env:"NIAGA_LISTEN" default:"127.0.0.1:8080" help:"The server's address, which stands in for a missing --public-url."`
	databaseSettings
	gatewaySettings
}

func (c *gatewayCheckCommand) Run(ctx context.Context, p *program) error {
	if c.Wait < 0 || c.Wait > gatewaycheck.MaxWait {
		return fmt.Errorf("--wait: must be between 0s and %s", gatewaycheck.MaxWait)
	}
	// An empty slug would choose every tenant.
	if c.Tenant == "" {
		return models.NotFound("--tenant", "tenant")
	}
	return tenantChoice{c.Tenant, c.databaseSettings}.each(ctx, p, func(ctx context.Context, database *store.Store, tenant *models.Tenant) error {
		service, err := c.newPayments(p, database, p.commandLog(), "http://"+c.Listen)
		if err != nil {
			return err
		}
		ctx = models.WithCaller(ctx, models.SystemCaller(tenant, "gateway check"))
		var check *gatewaycheck.Check
		err = database.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
			check, err = service.PrepareCheck(ctx, c.Channel, (*models.Money)(c.Amount))
			return err
		})
		if err != nil {
			return asFlagError(err)
		}
		return check.Run(ctx, c.Wait, func(line string) { p.printf("%s\n", line) })
	})
}
