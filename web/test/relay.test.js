// Relay's own compiler reads the schema, and the queries that it writes are sent to the real server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';

import { createSigningFetch } from '../client/index.js';
import { flowerShop, startDemo } from './support/demo.js';

const web = join(import.meta.dirname, '..');
const source = `
  graphql\`
    fragment shop_product on Product @refetchable(queryName: "shopProductQuery") {
      sku
      updatedAt
    }
  \`;
  graphql\`
    fragment shop_ledger on Product
    @refetchable(queryName: "shopLedgerQuery")
    @argumentDefinitions(count: { type: "Int", defaultValue: 1 }, cursor: { type: "String" }) {
      stockMovements(first: $count, after: $cursor) @connection(key: "shop_stockMovements") {
        edges { node { delta } }
      }
    }
  \`;`;

/**
 * @typedef {{ edges: { node: { delta: number } }[], pageInfo: { endCursor: string, hasNextPage: boolean } }} Ledger
 * @typedef {{ id: string, sku: string, stockMovements: Ledger }} Product
 */

describe('Relay', { timeout: 120_000 }, () => {
  /** @type {import('./support/demo.js').Demo} */
  let demo;
  let cwd = '';
  let id = '';

  before(async () => {
    cwd = await mkdtemp(join(tmpdir(), 'niaga-relay-'));
    await mkdir(join(cwd, 'src'));
    await writeFile(join(cwd, 'src/shop.js'), source);
    await copyFile(join(web, '../schema.graphqls'), join(cwd, 'schema.graphql'));
    const config = { src: 'src', schema: 'schema.graphql', language: 'javascript', eagerEsModules: false };
    await writeFile(join(cwd, 'relay.config.json'), JSON.stringify(config));
    // GraphQL Codegen brings an old fork that also claims .bin/relay-compiler.
    execFileSync(join(web, 'node_modules/relay-compiler/cli.js'), ['--noWatchman'], { cwd, encoding: 'utf8' });

    demo = await startDemo();
    id = await demo.make(flowerShop, 'productCreate(input: { sku: "RELAY", name: "Relay", price: 100, stock: 7 })');
    await demo.make(flowerShop, `stockAdjust(productId: "${id}", delta: -2)`);
  });
  after(async () => {
    await rm(cwd, { recursive: true });
    await demo.stop();
  });

  /**
   * @param {string} name
   * @param {object} variables
   */
  async function run(name, variables) {
    /** @type {unknown} */
    const compiled = createRequire(import.meta.url)(join(cwd, `src/__generated__/${name}.graphql.js`));
    const query = /** @type {{ params: { text: string } }} */ (compiled).params.text;
    const response = await createSigningFetch(demo.keyOf(flowerShop))(`${demo.url}/graphql`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    });
    /** @type {unknown} */
    const answer = await response.json();
    const { data, errors } = /** @type {{ data: { node: Product }, errors?: unknown }} */ (answer);
    assert.equal(errors, undefined);
    return data.node;
  }

  it('refetches a fragment through node', async () => {
    const product = await run('shopProductQuery', { id });
    assert.deepEqual([product.id, product.sku], [id, 'RELAY']);
  });

  it('pages through a connection of a node', async () => {
    const first = (await run('shopLedgerQuery', { id })).stockMovements;
    const second = (await run('shopLedgerQuery', { id, cursor: first.pageInfo.endCursor })).stockMovements;
    assert.deepEqual(
      [first, second].map(({ edges, pageInfo }) => [edges[0]?.node.delta, pageInfo.hasNextPage]),
      [
        [7, true],
        [-2, false],
      ],
    );
  });
});
