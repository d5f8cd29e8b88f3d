schema: [schema.graphqls]
exec: { package: api, filename: api/executor_gen.go }
model: { package: api, filename: api/models_gen.go }
skip_mod_tidy: true
omit_root_models: true
omit_gqlgen_version_in_file_notice: true

# Niaga enforces the role, so the executor has nothing to do for it.
directives:
  hasRole: { skip_runtime: true }

models:
  Money: { model: github.com/niaga-api/niaga/extension.Money }
  DateTime: { model: github.com/niaga-api/niaga/extension.DateTime }
  Int: { model: github.com/99designs/gqlgen/graphql.Int32 }
  Int64: { model: github.com/99designs/gqlgen/graphql.Int64 }
  PageInfo: { model: github.com/niaga-api/niaga/models.PageInfo }
  LoyaltyAccount: { model: example.com/loyalty/points.Account }
  LoyaltyEntry: { model: example.com/loyalty/points.Entry }
  LoyaltyEntryConnection: { model: example.com/loyalty/points.Entries }
