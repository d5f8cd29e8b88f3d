// A live shop whose storefront is on, and sells one thing that is not sent.
import { createStorefrontFetch } from '../../client/index.js';

/** @param {import('./demo.js').Demo} demo */
export async function openStorefront(demo) {
  const slug = `shop-${crypto.randomUUID().slice(0, 8)}`;
  const owner = demo.createShop(slug);
  /** @param {string} field */
  const make = (field) => demo.make(slug, field);
  await make('tenantUpdate(input: { storefront: true })');
  const variant = await make(
    'productCreate(input: { sku: "CLASS", name: "Class", price: 10000000, stock: null, requiresShipping: false })',
  );
  const listing = await make(
    `listingCreate(input: { title: "Class", published: true, variants: [{ productId: "${variant}" }] })`,
  );
  const api = `${demo.url}/shop/${slug}/graphql`;
  const checkout = `mutation { checkout(input: {
    cart: { lines: [{ variantId: "${variant}", quantity: 1 }] }, expectedTotal: 10000000,
    contact: { name: "Ayu L.", email: "ayu@example.com", phone: "0812-0000-0001" } }) { url } }`;
  const request = {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ query: checkout }),
  };
  return {
    slug,
    owner,
    make,
    api,
    listing,
    checkout,
    buy: () => createStorefrontFetch()(api, request),
    orderCount: async () => Number((await demo.call(slug, 'orders { totalCount }')).totalCount),
  };
}
