openapi: 3.1.0
info:
  title: Niaga payment requests
  version: "1"
  description: Amounts are in major units of the tenant's currency. docs/rest.md explains signing, retries and errors.
security:
  - {key: [], timestamp: [], signature: []}
paths:
  /api/v1/payment-requests:
    post:
      operationId: createPaymentRequest
      summary: Ask a gateway for a way to be paid.
      parameters:
        - name: X-Idempotency-Key
          in: header
          description: The same for each retry. Without it, the signature serves as the key.
          schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPaymentRequest"}
            example: {external_id: INV-1001, amount: 150000, channel: sandbox_va}
      responses:
        "201": {$ref: "#/components/responses/PaymentRequest"}
        "409":
          description: The key was used with another body, the external_id is taken, or the first attempt is still at the gateway.
          content:
            application/json:
              schema:
                oneOf: [{$ref: "#/components/schemas/KeyConflict"}, {$ref: "#/components/schemas/Error"}]
        default: {$ref: "#/components/responses/Error"}
  /api/v1/payment-requests/{id}:
    get:
      operationId: getPaymentRequest
      summary: Read a payment request as it stands now.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/PaymentRequest"}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Tenant-Key}
    timestamp: {type: apiKey, in: header, name: X-Timestamp, description: An RFC 3339 time.}
    signature: {type: apiKey, in: header, name: X-Signature, description: The hex HMAC-SHA256 of the request's four or five lines.}
  responses:
    PaymentRequest:
      description: The payment request.
      content:
        application/json:
          schema:
            type: object
            required: [success, data]
            properties:
              success: {type: boolean, enum: [true]}
              data: {$ref: "#/components/schemas/PaymentRequest"}
    Error:
      description: A refusal. After a 429 or a 503, wait for Retry-After and retry.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    NewPaymentRequest:
      type: object
      additionalProperties: false
      required: [external_id, amount, channel]
      properties:
        external_id: {type: string, minLength: 1, maxLength: 255, description: "Your own id, unique in the tenant."}
        amount: {type: number, exclusiveMinimum: 0, description: "No exponent, and no more decimals than the currency has."}
        channel: {type: string, description: The code of an active channel.}
    PaymentRequest:
      type: object
      required: [payment_request_id, external_id, status, amount, fee, total, channel, payment_method, va_number, qr_string, payment_url, expired_at]
      properties:
        payment_request_id: {type: string}
        external_id: {type: [string, "null"], description: Null only for a request that was made through GraphQL without one.}
        status: {type: string, enum: [pending, paid, expired, cancelled, failed, reversed]}
        amount: {type: number}
        fee: {type: number}
        total: {type: number, description: What the payer pays.}
        channel: {type: string}
        payment_method: {type: string, examples: [va, qris]}
        va_number: {type: [string, "null"]}
        qr_string: {type: [string, "null"]}
        payment_url: {type: [string, "null"]}
        expired_at: {type: integer, format: int64, description: "When its time runs out, in Unix seconds."}
    KeyConflict:
      type: object
      required: [error, message]
      properties:
        error: {type: string, enum: [IdempotencyKeyConflict]}
        message: {type: string}
    Error:
      type: object
      required: [success, error]
      properties:
        success: {type: boolean, enum: [false]}
        error:
          type: object
          required: [code, message, requestId]
          properties:
            code: {type: string, examples: [INVALID_CHANNEL]}
            message: {type: string}
            requestId: {type: string}
            field: {type: string}
            existingId: {type: string}
            reason: {type: string}
            details: {type: object, description: Amounts in it are in minor units.}
