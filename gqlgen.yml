# There is no `resolver:` section: resolvers/ is split by hand, a file per noun.
schema:
  - schema.graphqls

exec:
  package: graph
  filename: graph/executor_gen.go

model:
  package: graph
  filename: graph/models_gen.go

autobind:
  - github.com/niaga-api/niaga/models
  - github.com/niaga-api/niaga/graph
  - github.com/niaga-api/niaga/internal/books/reports
  - github.com/niaga-api/niaga/internal/books/statements
  - github.com/niaga-api/niaga/internal/access/identity
  - github.com/niaga-api/niaga/internal/transfer/spreadsheets
  - github.com/niaga-api/niaga/internal/shop/pricing
  - github.com/niaga-api/niaga/internal/money/discrepancies
  - github.com/niaga-api/niaga/internal/shop/listings
  - github.com/niaga-api/niaga/internal/shop/fulfilment

# Only the update inputs are generated, and they tell null from absent.
nullable_input_omittable: true
omit_complexity: true
omit_root_models: true
omit_gqlgen_version_in_file_notice: true
skip_mod_tidy: true
skip_validation: true

directives:
  cost: { skip_runtime: true }
  sensitive: { skip_runtime: true }

models:
  ID: { model: github.com/niaga-api/niaga/graph.Text }
  String: { model: github.com/niaga-api/niaga/graph.Text }
  Int: { model: github.com/niaga-api/niaga/graph.Int }
  Int64: { model: github.com/99designs/gqlgen/graphql.Int64 }
  Money: { model: github.com/niaga-api/niaga/graph.Money }
  DateTime: { model: github.com/niaga-api/niaga/graph.DateTime }
  Date: { model: [github.com/niaga-api/niaga/graph.Date, github.com/niaga-api/niaga/graph.Text] }
  JSON: { model: github.com/niaga-api/niaga/graph.JSON }

  ProductCreateInput: { model: github.com/niaga-api/niaga/internal/shop/catalog.ProductInput }
  CustomerInput: { model: github.com/niaga-api/niaga/internal/shop/catalog.CustomerInput }
  AddressInput: { model: github.com/niaga-api/niaga/models.Address }
  ListingInput: { model: github.com/niaga-api/niaga/internal/shop/listings.Input }
  VariantInput: { model: github.com/niaga-api/niaga/internal/shop/listings.Variant }
  KeptImageInput: { model: github.com/niaga-api/niaga/internal/shop/listings.KeptImage }
  TaxRateInput: { model: github.com/niaga-api/niaga/internal/shop/pricing.TaxRate }
  VoucherInput: { model: github.com/niaga-api/niaga/internal/shop/pricing.Voucher }
  ShippingMethodInput: { model: github.com/niaga-api/niaga/internal/shop/pricing.ShippingMethod }
  Quote: { model: github.com/niaga-api/niaga/models.Order }
  QuoteItem: { model: github.com/niaga-api/niaga/models.OrderItem }
  OrderEditItemInput: { model: github.com/niaga-api/niaga/internal/shop/orders.EditedItem }
  LineInput: { model: github.com/niaga-api/niaga/internal/shop/fulfilment.Line }
  ShipmentLine: { model: github.com/niaga-api/niaga/internal/shop/fulfilment.Line }
  OrderCreateInput: { model: github.com/niaga-api/niaga/internal/shop/orders.Input }
  OrderItemInput: { model: github.com/niaga-api/niaga/internal/shop/orders.ItemInput }
  OrderStatusChange: { model: github.com/niaga-api/niaga/internal/history/audit.StatusChange }
  OrderFilter: { model: github.com/niaga-api/niaga/internal/shop/orders.Filter }
  AuditEntry: { model: github.com/niaga-api/niaga/internal/history/audit.Entry }
  AuditFilter: { model: github.com/niaga-api/niaga/internal/history/audit.Filter }
  TenantCreateInput: { model: github.com/niaga-api/niaga/internal/access/identity.Onboarding }
  ApiKeyCreateInput: { model: github.com/niaga-api/niaga/internal/access/identity.APIKeyInput }
  PaymentChannel: { model: github.com/niaga-api/niaga/internal/money/payments.Channel }
  PaymentChannelInput: { model: github.com/niaga-api/niaga/internal/money/payments.ChannelInput }
  GatewayCredentialInput: { model: github.com/niaga-api/niaga/internal/money/payments.Credential }
  PaymentRequestInput: { model: github.com/niaga-api/niaga/internal/money/payments.RequestInput }
  RefundInput: { model: github.com/niaga-api/niaga/internal/money/payments.RefundInput }
  RefundQuote: { model: github.com/niaga-api/niaga/internal/money/payments.RefundQuote }
  RefundLineInput: { model: github.com/niaga-api/niaga/models.RefundLine }
  JournalAccount: { model: github.com/niaga-api/niaga/internal/books/journal.Account }
  JournalAccountInput: { model: github.com/niaga-api/niaga/internal/books/journal.AccountInput }
  StatementLoadInput: { model: github.com/niaga-api/niaga/internal/books/statements.LoadInput }
  StatementSource: { model: github.com/niaga-api/niaga/internal/money/payments.Source }
  WebhookEndpointInput: { model: github.com/niaga-api/niaga/internal/history/webhooks.EndpointInput }
  WebhookEndpointWithSecret: { model: github.com/niaga-api/niaga/internal/history/webhooks.EndpointWithSecret }
  AuditVerification: { model: github.com/niaga-api/niaga/internal/history/audit.Verification }
