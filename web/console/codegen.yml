schema: ../schema.graphqls
documents: console/src/**/*.{ts,tsx}
errorsOnly: true
generates:
  console/src/gql/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      enumsAsTypes: true
      useTypeImports: true
      strictScalars: true
      scalars: { Money: number, Int64: number, DateTime: string, Date: string, JSON: unknown }
