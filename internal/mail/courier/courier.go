// Package courier takes mail from the outbox to the mail server.
package courier

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/niaga-api/niaga/internal/mail/letters"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/mail/smtp"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/models"
)

const (
	// maxConnections is for each replica. Mail servers allow a sender only a few.
	maxConnections = 4
	// maxWait for a connection leaves a job the time to use it. The next sweep tries again.
	maxWait   = 30 * time.Second
	batchSize = 10
	// batchTimeout ends the sending well before another replica may claim the same mail.
	batchTimeout = outbox.Lease - 30*time.Second
)

// Courier sends mail.
type Courier struct {
	store       *store.Store
	server      *smtp.Server
	writer      letters.Writer
	log         *slog.Logger
	connections chan struct{}
}

// New returns a courier whose links start with the public URL.
func New(database *store.Store, server *smtp.Server, publicURL string, log *slog.Logger) *Courier {
	return &Courier{database, server, letters.Writer{PublicURL: publicURL}, log, make(chan struct{}, maxConnections)}
}

// Send does an outbox.SendJob. It sends one batch, so that tenants take turns at the connections.
func (c *Courier) Send(ctx context.Context, job jobs.Job) error {
	select {
	case c.connections <- struct{}{}:
		defer func() { <-c.connections }()
	case <-time.After(maxWait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx = models.WithCaller(ctx, models.SystemCaller(nil, "mail"))
	if job.TenantID == store.NoTenant {
		return sendBatch(ctx, c, job, c.writer.Reset)
	}
	return sendBatch(ctx, c, job, c.writer.Message)
}

// sendBatch has no transaction open while it sends. write returns nil for mail that is no longer wanted.
func sendBatch[Row any, M outbox.Mail[Row]](ctx context.Context, c *Courier, job jobs.Job, write func(context.Context, M) (*smtp.Letter, error)) error {
	var batch []M
	err := c.store.Write(ctx, job.TenantID, func(ctx context.Context) (err error) {
		var more bool
		if batch, more, err = outbox.Claim[Row, M](ctx, batchSize); more {
			store.WakeAfterCommit(ctx, job.Kind, job.Key)
		}
		return err
	})
	if err != nil || len(batch) == 0 {
		return err
	}
	sending, cancel := context.WithTimeout(ctx, batchTimeout)
	defer cancel()
	failures := map[string]error{}
	var written []*smtp.Letter
	for _, mail := range batch {
		schedule := mail.Schedule()
		failures[schedule.ID] = c.store.Read(sending, job.TenantID, func(ctx context.Context) error {
			letter, err := write(ctx, mail)
			if letter != nil && err == nil {
				letter.ID, letter.Date = schedule.ID, schedule.CreatedAt.UTC()
				written = append(written, letter)
			}
			return err
		})
	}
	for i, failure := range c.server.Send(sending, written) {
		failures[written[i].ID] = failure
	}
	return c.store.Write(context.WithoutCancel(ctx), job.TenantID, func(ctx context.Context) error {
		for _, mail := range batch {
			if err := release(ctx, c.log, mail, failures[mail.Schedule().ID]); err != nil {
				return err
			}
		}
		return nil
	})
}

func release[Row any, M outbox.Mail[Row]](ctx context.Context, log *slog.Logger, mail M, failure error) error {
	retry := failure != nil && !errors.Is(failure, smtp.ErrRefused)
	givenUp, err := outbox.Release(ctx, mail, retry)
	if failure != nil {
		log.Warn("a mail was not sent", "tenant", store.TenantID(ctx), "mail", mail.Schedule().ID, "will_retry", retry && !givenUp, "error", failure)
	}
	return err
}
