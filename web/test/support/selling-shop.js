// A shop with the worked example of pricing: taxed shirts and pins, untaxed books, a voucher and a courier.

/** @import { Demo } from './demo.js' */

export const barcodes = { shirt: '8990000000017', pin: '8990000000024', book: '8990000000031' };

/**
 * @param {Demo} demo
 * @param {string[]} flags
 */
export async function sellingShop(demo, ...flags) {
  const slug = `shop-${crypto.randomUUID().slice(0, 8)}`;
  const owner = demo.createShop(slug, ...flags);
  /** @param {string} field */
  const make = (field) => demo.make(slug, field);
  const tax = await make('taxRateCreate(input: { name: "PPN", basisPoints: 1100, isDefault: true })');
  const untaxed = await make('taxRateCreate(input: { name: "Free", basisPoints: 0 })');
  const shirt = `{ sku: "SHIRT", name: "Shirt", price: 9995000, stock: 20, weightGrams: 200, barcode: "${barcodes.shirt}" }`;
  await make(
    `listingCreate(input: { title: "Shirt", options: ["Size", "Colour"], variants: [{ optionValues: ["M", "Red"], product: ${shirt} }] })`,
  );
  await make(
    `productCreate(input: { sku: "PIN", name: "Pin", price: 1855000, stock: 20, barcode: "${barcodes.pin}" })`,
  );
  await make(
    `productCreate(input: { sku: "BOOK", name: "Book", price: 4500000, stock: 20, weightGrams: 300, barcode: "${barcodes.book}", taxRateId: "${untaxed}" })`,
  );
  await make(
    'productCreate(input: { sku: "CLASS", name: "Class", price: 10000000, stock: null, requiresShipping: false })',
  );
  await make('voucherCreate(input: { code: "TEN", basisPoints: 1000, minSubtotal: 10000000 })');
  const courier = await make(
    `shippingMethodCreate(input: { name: "Courier", price: 900000, pricePerKg: 600000, provinces: ["Bali"], taxRateId: "${tax}", cashOnDelivery: true })`,
  );
  const ayu = await make(
    'customerCreate(input: { name: "Ayu", phone: "0811", address: { name: "Ayu", line1: "Jl. Melati 1", city: "Denpasar", province: "Bali", country: "ID" } })',
  );
  const example = `customerId: "${ayu}", shippingMethodId: "${courier}", voucherCode: "TEN",
    items: [{ sku: "SHIRT", quantity: 3 }, { sku: "PIN", quantity: 1 }, { sku: "BOOK", quantity: 2 }]`;
  return {
    slug,
    owner,
    make,
    /** Places the example, which comes to Rp 422,392. */
    place: (more = '') => make(`orderCreate(input: { ${example} ${more} })`),
    /** @param {string} sku */
    stockOf: async (sku) => (await demo.call(slug, `product(sku: "${sku}") { stock }`)).stock,
  };
}
