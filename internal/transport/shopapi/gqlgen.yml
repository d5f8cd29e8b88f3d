schema:
  - ../../../storefront.graphqls

exec:
  package: shopapi
  filename: executor_gen.go

autobind:
  - github.com/niaga-api/niaga/internal/shop/storefront

omit_complexity: true
omit_root_models: true
omit_gqlgen_version_in_file_notice: true
skip_mod_tidy: true
skip_validation: true

directives:
  cost: { skip_runtime: true }
  cached: { skip_runtime: true }
  sensitive: { skip_runtime: true }

models:
  ID: { model: github.com/niaga-api/niaga/graph.Text }
  String: { model: github.com/niaga-api/niaga/graph.Text }
  Int: { model: github.com/niaga-api/niaga/graph.Int }
  Money: { model: github.com/niaga-api/niaga/graph.Money }
  DateTime: { model: github.com/niaga-api/niaga/graph.DateTime }

  Address: { model: github.com/niaga-api/niaga/models.Address }
  AddressInput: { model: github.com/niaga-api/niaga/models.Address }
  Contact: { model: github.com/niaga-api/niaga/models.Contact }
  ContactInput: { model: github.com/niaga-api/niaga/models.Contact }
  CartInput: { model: github.com/niaga-api/niaga/internal/shop/storefront.Cart }
  CartLineInput: { model: github.com/niaga-api/niaga/internal/shop/storefront.CartLine }
