package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/niaga-api/niaga/internal/access/signature"
)

const connections = 16

var httpClient = &http.Client{Timeout: 10 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 4 * connections, DisableCompression: true}}

type vars = map[string]any

// work is one request, with the check of its answer.
type work func() error

func post(url, query string, variables vars) (*http.Request, []byte) {
	body, _ := json.Marshal(vars{"query": query, "variables": variables}) // plain values
	request, _ := http.NewRequest(http.MethodPost, url+"/graphql", bytes.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	return request, body
}

func (t tenant) sign(request *http.Request, body []byte) *http.Request {
	return t.signUnder(rand.Text(), request, body)
}

func (t tenant) signUnder(idempotencyKey string, request *http.Request, body []byte) *http.Request {
	message := signature.Message{
		Method: request.Method, Target: request.URL.RequestURI(), Timestamp: time.Now().Format(time.RFC3339),
		BodyDigest: sha256.Sum256(body), IdempotencyKey: idempotencyKey,
	}
	request.Header.Set(signature.KeyHeader, t.key)
	request.Header.Set(signature.TimestampHeader, message.Timestamp)
	request.Header.Set(signature.IdempotencyHeader, message.IdempotencyKey)
	request.Header.Set(signature.SignatureHeader, hex.EncodeToString(message.Sign(t.secret)))
	return request
}

func send(request *http.Request) ([]byte, error) {
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer := bytes.NewBuffer(make([]byte, 0, max(response.ContentLength, 0)+bytes.MinRead))
	_, err = answer.ReadFrom(response.Body)
	return answer.Bytes(), err
}

// expect sends a request, and checks that the answer has no error and has a part so many times.
func expect(request *http.Request, part string, times int) error {
	answer, err := send(request)
	if err == nil && (!bytes.HasPrefix(answer, []byte(`{"data":`)) || bytes.Contains(answer, []byte(`"errors"`)) || bytes.Count(answer, []byte(part)) != times) {
		return fmt.Errorf("expected %s %d times in %.400s", part, times, answer)
	}
	return err
}

// ask returns the data of one operation.
func (n *niaga) ask(as tenant, query string, variables vars) (gjson.Result, error) {
	answer, err := send(as.sign(post(n.url, query, variables)))
	if err == nil && gjson.GetBytes(answer, "errors").Exists() {
		err = fmt.Errorf("%.400s", answer)
	}
	return gjson.GetBytes(answer, "data"), err
}

// result is one round, or the median of several.
type result struct {
	perSecond float64
	p99       time.Duration
}

// drive keeps so many requests going for a while. Each sender starts one at most every pace.
func drive(ctx context.Context, duration time.Duration, senders int, pace time.Duration, do work) (result, error) {
	started := time.Now()
	latencies, err := driveWhile(ctx, func() bool { return time.Since(started) < duration }, senders, pace, do)
	if err != nil {
		return result{}, err
	}
	return result{float64(len(latencies)) / time.Since(started).Seconds(), percentile(latencies, 99)}, nil
}

// driveWhile is drive for as long as a condition holds. It returns the time of each request.
func driveWhile(ctx context.Context, more func() bool, senders int, pace time.Duration, do work) ([]time.Duration, error) {
	var mutex sync.Mutex
	var latencies []time.Duration
	group, running := errgroup.WithContext(ctx)
	for range senders {
		group.Go(func() error {
			for running.Err() == nil && more() {
				sent := time.Now()
				if err := do(); err != nil {
					return err
				}
				took := time.Since(sent)
				mutex.Lock()
				latencies = append(latencies, took)
				mutex.Unlock()
				time.Sleep(pace - took)
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return latencies, err
}

func percentile[T cmp.Ordered](values []T, percent int) T {
	return slices.Sorted(slices.Values(values))[len(values)*percent/100]
}

func median(rounds []result) result {
	var rates []float64
	var tails []time.Duration
	for _, round := range rounds {
		rates, tails = append(rates, round.perSecond), append(tails, round.p99)
	}
	return result{percentile(rates, 50), percentile(tails, 50)}
}

// compare runs the contenders in turn, round after round, so that a slow spell of the machine touches them all.
func (l *lab) compare(contenders ...work) ([]result, error) {
	rounds := make([][]result, len(contenders))
	for round := range l.Rounds + 1 {
		for i, do := range contenders {
			duration := l.Duration
			if round == 0 {
				duration /= 2 // a warm-up
			}
			measured, err := drive(l.ctx, duration, connections, 0, do)
			if err != nil {
				return nil, err
			}
			rounds[i] = append(rounds[i], measured)
		}
	}
	medians := make([]result, len(contenders))
	for i := range rounds {
		medians[i] = median(rounds[i][1:])
	}
	return medians, nil
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func (r result) String() string {
	return fmt.Sprintf("%.0f/s, p99 %s", r.perSecond, milliseconds(r.p99))
}
