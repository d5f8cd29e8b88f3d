<?php

// Receives Niaga's webhooks, and handles each event once. Needs PHP 8.1.
//
//     NIAGA_WEBHOOK_SECRET=whsec_… NIAGA_HANDLED_DIR=handled php -S 127.0.0.1:9000 webhook.php

declare(strict_types=1);

const TOLERANCE_SECONDS = 300;

/** Your own work goes here. If it throws, the answer is 500 and Niaga sends the event again. */
function handle(array $event): void
{
    $order = str_starts_with($event['type'], 'order.') ? " for order {$event['data']['number']}" : '';
    error_log("handled {$event['type']}$order ({$event['id']})");
}

/** Checks the Standard Webhooks signature over the body as it arrived. */
function isGenuine(string $key, string $body): bool
{
    $id = $_SERVER['HTTP_WEBHOOK_ID'] ?? '';
    $timestamp = $_SERVER['HTTP_WEBHOOK_TIMESTAMP'] ?? '';
    if (abs(time() - (int) $timestamp) > TOLERANCE_SECONDS) {
        return false;
    }
    $expected = 'v1,' . base64_encode(hash_hmac('sha256', "$id.$timestamp.$body", $key, true));
    // There are two signatures during a rotation.
    foreach (explode(' ', $_SERVER['HTTP_WEBHOOK_SIGNATURE'] ?? '') as $signature) {
        if (hash_equals($expected, $signature)) {
            return true;
        }
    }
    return false;
}

/**
 * Keeps a file for each event. With a database, insert the id under a unique index in the
 * transaction of the work instead: then not even a crash between the two repeats it.
 */
function handleOnce(array $event, string $folder): void
{
    $mark = fopen("$folder/" . basename($event['id']), 'c');
    // The lock makes a repeat wait for a delivery that is still being handled.
    if ($mark === false || !flock($mark, LOCK_EX)) {
        throw new RuntimeException("cannot lock a file in $folder");
    }
    if (fstat($mark)['size'] === 0) {
        handle($event);
        fwrite($mark, "handled\n");
    }
    fclose($mark);
}

// Success is claimed last, since PHP answers 200 after an error if it displays errors.
http_response_code(500);

$key = base64_decode(preg_replace('/^whsec_/', '', (string) getenv('NIAGA_WEBHOOK_SECRET')), true);
$folder = (string) getenv('NIAGA_HANDLED_DIR');
$body = file_get_contents('php://input');
if (!$key || !is_dir($folder)) {
    // Anyone could sign with an empty key.
    error_log("set NIAGA_WEBHOOK_SECRET to the endpoint's secret, and NIAGA_HANDLED_DIR to a folder");
} elseif (!isGenuine($key, $body)) {
    http_response_code(401);
} else {
    handleOnce(json_decode($body, true, flags: JSON_THROW_ON_ERROR), $folder);
    http_response_code(204);
}
