"""Places an order once, however often it is run. Needs Python 3.9 and nothing else.

    NIAGA_URL=… NIAGA_KEY=… NIAGA_SECRET=… python3 order.py REFERENCE SKU QUANTITY
"""

import hashlib
import hmac
import http.client
import json
import os
import random
import sys
import time
from contextlib import closing
from typing import Any, NamedTuple
from urllib.parse import urlsplit

MAX_ATTEMPTS = 5
MAX_WAIT_SECONDS = 60
PLACE_ORDER = "mutation($input: OrderCreateInput!) { orderCreate(input: $input) { id number status total } }"


class NiagaError(Exception):
    pass


class Answer(NamedTuple):
    status: int  # 0 if no answer came
    retry_after: int
    graphql: dict[str, Any]


def setting(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise NiagaError(f"{name} is not set")


def send(body: bytes, idempotency_key: str) -> Answer:
    """Makes one attempt. It is signed afresh, so that a late retry is inside the server's time window."""
    url = urlsplit(setting("NIAGA_URL").rstrip("/") + "/graphql")
    timestamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    lines = ["POST", url.path, timestamp, hashlib.sha256(body).hexdigest(), idempotency_key]
    headers = {
        "Content-Type": "application/json",
        "X-Tenant-Key": setting("NIAGA_KEY"),
        "X-Timestamp": timestamp,
        "X-Signature": hmac.new(setting("NIAGA_SECRET").encode(), "\n".join(lines).encode(), "sha256").hexdigest(),
        "X-Idempotency-Key": idempotency_key,
    }
    # urllib would follow a redirect, and take the signed headers along.
    connect = http.client.HTTPConnection if url.scheme == "http" else http.client.HTTPSConnection
    try:
        with closing(connect(url.netloc, timeout=30)) as connection:
            connection.request("POST", url.path, body, headers)
            response = connection.getresponse()
            text = response.read()
    except (OSError, http.client.HTTPException) as failure:
        return Answer(0, 0, {"errors": [{"message": str(failure)}]})
    try:
        graphql = json.loads(text)
    except ValueError:  # A proxy's error page is not JSON.
        graphql = {}
    retry_after = response.getheader("Retry-After", "")
    return Answer(response.status, int(retry_after) if retry_after.isdecimal() else 0, graphql)


def mutate(query: str, variables: dict[str, Any], idempotency_key: str) -> Any:
    """Returns a mutation's data. Every attempt has the same body and key, so it takes effect once."""
    body = json.dumps({"query": query, "variables": variables}).encode()
    attempt = 1
    while True:
        status, retry_after, graphql = send(body, idempotency_key)
        error = graphql.get("errors", [{}])[0]
        if not error and graphql.get("data"):
            return graphql["data"]
        code = error.get("extensions", {}).get("code", "NO_ANSWER")
        transient = status in (0, 429, 502, 503, 504) or code == "IDEMPOTENCY_KEY_IN_USE"
        if not transient or attempt == MAX_ATTEMPTS or retry_after > MAX_WAIT_SECONDS:
            raise NiagaError(f"{code}: {error.get('message', f'HTTP {status}')}")
        # Callers who failed together should not come back together.
        time.sleep(max(retry_after, 2 ** (attempt - 1)) + random.uniform(0, 0.5))
        attempt += 1


def main() -> None:
    if len(sys.argv) != 4 or not sys.argv[3].isdecimal():
        sys.exit("usage: order.py REFERENCE SKU QUANTITY")
    reference, sku, quantity = sys.argv[1:]
    # The key is hashed because it must be ASCII. externalId stops a repeat after the key has expired.
    key = "order-" + hashlib.sha256(reference.encode()).hexdigest()
    order = {"externalId": reference, "items": [{"sku": sku, "quantity": int(quantity)}]}
    try:
        print(json.dumps(mutate(PLACE_ORDER, {"input": order}, key)["orderCreate"]))
    except NiagaError as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
