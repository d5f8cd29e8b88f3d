package audit

import (
	"context"
	"sync"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	pollInterval   = 100 * time.Millisecond
	feedBatch      = 100
	feedBatchBytes = 128 << 10
)

// Feed lets streams follow tenants' logs. It polls, which works across replicas and through a pooler.
type Feed struct {
	store        *store.Store
	maxPerTenant int
	closing      <-chan struct{}

	mutex   sync.Mutex
	watches map[string]*watch
}

// watch shares one poll among a tenant's followers.
type watch struct {
	followers int

	polling  sync.Mutex
	head     int64
	polledAt time.Time
}

// NewFeed returns a feed whose followers end when the channel closes.
func NewFeed(database *store.Store, maxPerTenant int, closing <-chan struct{}) *Feed {
	return &Feed{store: database, maxPerTenant: maxPerTenant, closing: closing, watches: map[string]*watch{}}
}

// Change is the part of an entry that a stream needs.
type Change struct {
	TenantID, Action, EntityType, EntityID string
	Sequence                               int64
	// After is nil for a removed entity, and if the snapshot is gone.
	After *models.JSON `gorm:"column:after_json" snapshot:"after_digest"`
}

func (Change) TableName() string { return "audit_entries" }

// Before reads the state that the change replaced, which few streams need. It is nil for a new entity, and if the snapshot is gone.
func (c *Change) Before(ctx context.Context) (*models.JSON, error) {
	entry, err := store.Find[models.AuditEntry](store.Scoped(ctx).Where("sequence = ?", c.Sequence))
	if entry == nil {
		return nil, err
	}
	return entry.Before, nil
}

// Follower reads one tenant's entries in order.
type Follower struct {
	feed     *Feed
	watch    *watch
	tenantID string
	position int64
}

// Follow starts at the end of the log. Close the follower after use.
func (f *Feed) Follow(ctx context.Context, tenantID string) (*Follower, error) {
	watch := f.join(tenantID)
	if watch == nil {
		refusal := models.Errorf(models.CodeRateLimited, "a tenant may have %d subscriptions open; close one first", f.maxPerTenant)
		refusal.RetryAfter = 5 * time.Second
		return nil, refusal
	}
	follower := &Follower{feed: f, watch: watch, tenantID: tenantID}
	var err error
	if follower.position, err = follower.head(ctx, 0); err != nil {
		follower.Close()
		return nil, err
	}
	return follower, nil
}

func (f *Feed) join(tenantID string) *watch {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	joined := f.watches[tenantID]
	if joined == nil {
		joined = &watch{}
	}
	if joined.followers >= f.maxPerTenant {
		return nil
	}
	joined.followers++
	f.watches[tenantID] = joined
	return joined
}

// Close gives the follower's place up.
func (r *Follower) Close() {
	r.feed.mutex.Lock()
	defer r.feed.mutex.Unlock()
	if r.watch.followers--; r.watch.followers == 0 {
		delete(r.feed.watches, r.tenantID)
	}
}

func (r *Follower) head(ctx context.Context, maxAge time.Duration) (int64, error) {
	r.watch.polling.Lock()
	defer r.watch.polling.Unlock()
	if time.Since(r.watch.polledAt) < maxAge {
		return r.watch.head, nil
	}
	r.watch.polledAt = time.Now()
	err := r.feed.store.Read(ctx, r.tenantID, func(ctx context.Context) error {
		return selectHead.Scan(ctx, []any{&r.watch.head, new(string)})
	})
	return r.watch.head, err
}

// Next waits for entries, and returns none if the patience runs out. open is false once the feed or the context has ended.
func (r *Follower) Next(ctx context.Context, patience time.Duration) (entries []*Change, open bool, err error) {
	for deadline, pause := time.Now().Add(patience), time.Duration(0); time.Now().Before(deadline); pause = pollInterval {
		select {
		case <-time.After(pause):
		case <-r.feed.closing:
			return nil, false, nil
		case <-ctx.Done():
			return nil, false, nil
		}
		head, err := r.head(ctx, pollInterval)
		if err != nil {
			return nil, false, err
		}
		if head > r.position {
			return r.read(ctx)
		}
	}
	return nil, true, nil
}

func (r *Follower) read(ctx context.Context) (entries []*Change, open bool, err error) {
	err = r.feed.store.Read(ctx, r.tenantID, func(ctx context.Context) (err error) {
		query := store.Scoped(ctx).Where("sequence > ?", r.position).Order("sequence").Limit(feedBatch)
		entries, _, err = store.UpTo[Change](query, feedBatchBytes)
		return err
	})
	r.position += int64(len(entries)) // sequences have no gaps
	return entries, err == nil, err
}

type changeKey struct{}

// WithChange hands a subscription's resolver the entry that it runs for.
func WithChange(ctx context.Context, change *Change) context.Context {
	return context.WithValue(ctx, changeKey{}, change)
}

// ChangeFrom returns nil in a subscription's first run, which only checks that it may start.
func ChangeFrom(ctx context.Context) *Change {
	change, _ := ctx.Value(changeKey{}).(*Change)
	return change
}
