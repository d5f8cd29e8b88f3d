package payments

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/gatewaycheck"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

func notAuthentic() error {
	return models.Errorf(models.CodeUnauthorized, "the callback is not authentic")
}

// gatewayUnavailable is a 503, on which gateways send a callback again.
func gatewayUnavailable(cause error) error {
	return &models.Error{Code: models.CodeUnavailable, Message: "the gateway could not confirm this yet", RetryAfter: time.Second, Cause: cause}
}

// Callback records what a gateway reports, also for a suspended tenant. A report about something
// that Niaga did not make is acknowledged, since a gateway account may serve other systems too.
func (s *Service) Callback(ctx context.Context, name, tenantID string, header http.Header, body []byte) error {
	index := slices.IndexFunc(s.Gateways, func(candidate gateway.Gateway) bool { return candidate.Describe().Name == name })
	if index < 0 {
		return models.NotFound("", "gateway")
	}
	ctx, account, err := s.accountFor(context.WithoutCancel(ctx), s.Gateways[index], tenantID)
	if err != nil {
		return err
	}
	calling, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	notice, err := s.Gateways[index].ReadCallback(calling, account, header, body)
	if err := gatewaycheck.RecordCallback(ctx, s.Store, body, notice, err); err != nil {
		s.Log.Warn("a callback was not recorded for its gateway check", "error", err)
	}
	switch {
	case errors.Is(err, gateway.ErrNotAuthentic):
		return notAuthentic()
	case reasonOf(err) != nil:
		return models.Errorf(models.CodeBadRequest, "%s", *reasonOf(err))
	case err != nil:
		return gatewayUnavailable(err)
	case notice == nil:
		return nil
	}
	if notice.State != nil && input.IsID(notice.Reference) {
		err = s.Store.WriteAsCaller(ctx, func(ctx context.Context) error { return s.applyNotice(ctx, name, notice) })
	}
	for _, id := range notice.RefundReferences {
		if err == nil && input.IsID(id) {
			err = s.checkRefund(ctx, id)
		}
	}
	return err
}

// accountFor answers an unknown tenant as it does a wrong token.
func (s *Service) accountFor(ctx context.Context, provider gateway.Gateway, tenantID string) (_ context.Context, account gateway.Account, err error) {
	if !input.IsID(tenantID) {
		return nil, account, notAuthentic()
	}
	ctx, err = s.Store.AsSystem(ctx, tenantID, provider.Describe().Name+" callback")
	if errors.Is(err, store.ErrNoSuchTenant) {
		err = notAuthentic()
	}
	if err != nil {
		return nil, account, err
	}
	err = s.Store.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		if account, _, err = openAccount(ctx, provider); err == nil && len(missingCredentials(provider, account)) > 0 {
			return notAuthentic()
		}
		return err
	})
	return ctx, account, err
}

func (s *Service) applyNotice(ctx context.Context, gatewayName string, notice *gateway.Notice) error {
	request, err := RequestByID(ctx, notice.Reference)
	if request == nil {
		return err
	}
	// One gateway's word does not count for another's request.
	route, _ := s.route(ctx, "", request.Channel)
	if route == nil || route.gateway.Describe().Name != gatewayName {
		return nil
	}
	if _, err = apply(ctx, request.ID, route.Channel, notice.State); err != nil {
		s.Log.Warn("a gateway's report was not recorded", "payment_request", request.ID, "error", err)
	}
	return err
}
