#!/bin/sh
# Places an order once, however often it is run. Needs curl, openssl and jq.
#
#     NIAGA_URL=… NIAGA_KEY=… NIAGA_SECRET=… sh order.sh REFERENCE SKU QUANTITY
#
# openssl takes the secret as an argument, which the machine's other users can see.
set -eu

max_attempts=5
max_wait_seconds=60

fail() {
	printf '%s\n' "$1" >&2
	exit 1
}

sha256() { openssl dgst -sha256 "$@" | awk '{print $NF}'; }

# Prints part of the answer, or nothing if that is missing or the answer is a proxy's error page.
answered() { jq -cr "$1 // empty" "$scratch/answer" 2>/dev/null || true; }

# Makes one attempt, and sets status (0 if no answer came) and retry_after.
# It is signed afresh, so that a late retry is inside the server's time window.
send() {
	timestamp=$(date -u +%Y-%m-%dT%H:%M:%SZ)
	signature=$(printf 'POST\n/graphql\n%s\n%s\n%s' "$timestamp" "$(printf %s "$body" | sha256)" "$idempotency_key" |
		sha256 -hmac "$NIAGA_SECRET")
	: >"$scratch/answer"
	: >"$scratch/headers"
	status=$(curl -sS --max-time 30 "${NIAGA_URL%/}/graphql" -H 'Content-Type: application/json' \
		-H "X-Tenant-Key: $NIAGA_KEY" -H "X-Timestamp: $timestamp" -H "X-Signature: $signature" \
		-H "X-Idempotency-Key: $idempotency_key" --data-binary "$body" \
		-o "$scratch/answer" -D "$scratch/headers" -w '%{http_code}') || status=0
	retry_after=$(awk 'tolower($1) == "retry-after:" { seconds = $2 } END { printf "%d", seconds }' "$scratch/headers")
}

: "${NIAGA_URL:?is not set}" "${NIAGA_KEY:?is not set}" "${NIAGA_SECRET:?is not set}"
if [ $# -ne 3 ] || ! [ "$3" -ge 0 ] 2>/dev/null; then
	fail 'usage: order.sh REFERENCE SKU QUANTITY'
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# The key is hashed because it must be ASCII. externalId stops a repeat after the key has expired.
idempotency_key=order-$(printf %s "$1" | sha256)
body=$(jq -cn --arg reference "$1" --arg sku "$2" --argjson quantity "$3" '{
	query: "mutation($input: OrderCreateInput!) { orderCreate(input: $input) { id number status total } }",
	variables: {input: {externalId: $reference, items: [{sku: $sku, quantity: $quantity}]}}
}')

# Every attempt has the same body and key, so the order is placed once.
attempt=1
while :; do
	send
	order=$(answered .data.orderCreate)
	[ -z "$order" ] || break
	code=$(answered '.errors[0].extensions.code')
	message=$(answered '.errors[0].message')
	failure="${code:-NO_ANSWER}: ${message:-HTTP $status}"
	case $status:$code in
	0:* | 429:* | 50[234]:* | *:IDEMPOTENCY_KEY_IN_USE) ;;
	*) fail "$failure" ;;
	esac
	if [ "$attempt" -eq "$max_attempts" ] || [ "$retry_after" -gt "$max_wait_seconds" ]; then
		fail "$failure"
	fi
	backoff=$((1 << (attempt - 1)))
	sleep $((retry_after > backoff ? retry_after : backoff))
	attempt=$((attempt + 1))
done
printf '%s\n' "$order"
