<?php

// Places an order once, however often it is run. Needs PHP 8.1 and its curl extension.
//
//     NIAGA_URL=… NIAGA_KEY=… NIAGA_SECRET=… php order.php REFERENCE SKU QUANTITY

declare(strict_types=1);

const MAX_ATTEMPTS = 5;
const MAX_WAIT_SECONDS = 60;
const PLACE_ORDER = 'mutation($input: OrderCreateInput!) { orderCreate(input: $input) { id number status total } }';

function setting(string $name): string
{
    return getenv($name) ?: throw new RuntimeException("$name is not set");
}

/**
 * Makes one attempt. It is signed afresh, so that a late retry is inside the server's time window.
 *
 * @return array{int, int, array} The status (0 if no answer came), Retry-After and the GraphQL response.
 */
function send(string $body, string $idempotencyKey): array
{
    $url = rtrim(setting('NIAGA_URL'), '/') . '/graphql';
    $timestamp = gmdate('Y-m-d\TH:i:s\Z');
    $lines = ['POST', parse_url($url, PHP_URL_PATH), $timestamp, hash('sha256', $body), $idempotencyKey];
    $retryAfter = 0;

    $curl = curl_init($url);
    curl_setopt_array($curl, [
        CURLOPT_POSTFIELDS => $body,
        CURLOPT_RETURNTRANSFER => true,
        CURLOPT_TIMEOUT => 30,
        CURLOPT_HTTPHEADER => [
            'Content-Type: application/json',
            'X-Tenant-Key: ' . setting('NIAGA_KEY'),
            "X-Timestamp: $timestamp",
            'X-Signature: ' . hash_hmac('sha256', implode("\n", $lines), setting('NIAGA_SECRET')),
            "X-Idempotency-Key: $idempotencyKey",
        ],
        CURLOPT_HEADERFUNCTION => function (CurlHandle $curl, string $header) use (&$retryAfter): int {
            if (preg_match('/^Retry-After:\s*(\d+)\s*$/i', $header, $match)) {
                $retryAfter = (int) $match[1];
            }
            return strlen($header);
        },
    ]);
    $text = curl_exec($curl);
    if ($text === false) {
        return [0, 0, ['errors' => [['message' => curl_error($curl)]]]];
    }
    return [curl_getinfo($curl, CURLINFO_RESPONSE_CODE), $retryAfter, (array) json_decode($text, true)];
}

/** Returns a mutation's data. Every attempt has the same body and key, so it takes effect once. */
function mutate(string $query, array $variables, string $idempotencyKey): array
{
    $body = json_encode(['query' => $query, 'variables' => $variables], JSON_THROW_ON_ERROR);
    for ($attempt = 1; ; $attempt++) {
        [$status, $retryAfter, $answer] = send($body, $idempotencyKey);
        $error = $answer['errors'][0] ?? null;
        if ($error === null && isset($answer['data'])) {
            return $answer['data'];
        }
        $code = $error['extensions']['code'] ?? 'NO_ANSWER';
        $transient = in_array($status, [0, 429, 502, 503, 504], true) || $code === 'IDEMPOTENCY_KEY_IN_USE';
        if (!$transient || $attempt === MAX_ATTEMPTS || $retryAfter > MAX_WAIT_SECONDS) {
            throw new RuntimeException("$code: " . ($error['message'] ?? "HTTP $status"));
        }
        sleep(max($retryAfter, 2 ** ($attempt - 1)));
        usleep(random_int(0, 500_000)); // Callers who failed together should not come back together.
    }
}

try {
    if ($argc !== 4 || !ctype_digit($argv[3])) {
        throw new RuntimeException('usage: order.php REFERENCE SKU QUANTITY');
    }
    [, $reference, $sku, $quantity] = $argv;
    // The key is hashed because it must be ASCII. externalId stops a repeat after the key has expired.
    $input = ['externalId' => $reference, 'items' => [['sku' => $sku, 'quantity' => (int) $quantity]]];
    $data = mutate(PLACE_ORDER, ['input' => $input], 'order-' . hash('sha256', $reference));
    echo json_encode($data['orderCreate']), "\n";
} catch (RuntimeException | JsonException $failure) {
    fwrite(STDERR, $failure->getMessage() . "\n");
    exit(1);
}
