// Serves the database at DATABASE_URL on a free loopback port. The header X-Tenant picks the tenant.
import { createServer } from 'node:http';

import { postgraphile } from 'postgraphile';

const handler = postgraphile(process.env.DATABASE_URL, 'app', {
  disableQueryLog: true,
  dynamicJson: true,
  legacyRelations: 'omit',
  pgSettings: (request) => ({ role: 'tenant_user', 'app.tenant_id': request.headers['x-tenant'] }),
});
await handler.getGraphQLSchema();

const server = createServer(handler).listen(0, '127.0.0.1', () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
