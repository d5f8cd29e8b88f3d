// The tabs that a storefront opens with. They run as they are: see storefront-values.js.

/** Where the examples send their order. */
export const exampleAddress = `shippingAddress: {
  name: "Ayu"
  line1: "Jl. Contoh No. 1"
  city: "Denpasar"
  province: "Bali"
  country: "ID"
}`;

/** @param {number} depth */
const cart = (depth) =>
  `cart: {
  lines: [
    { variantId: $variantId, quantity: 1 }
  ]
  shippingMethodId: $shippingMethodId
  ${exampleAddress.replaceAll('\n', '\n  ')}
}`.replaceAll('\n', `\n${'  '.repeat(depth)}`);

const catalog = `# This is the API for buyers, and needs no login.
# Press the play button or Ctrl+Enter, then try
# the other tabs from left to right.
query Catalog {
  shop { name currency testMode }
  listings(first: 10) {
    nodes {
      handle
      title
      variants { id optionValues price available }
    }
    pageInfo { hasNextPage endCursor }
  }
}
`;

const quote = `# A cart holds no prices, and is not stored. This
# page fills in $variantId and $shippingMethodId.
query Quote(
  $variantId: ID!
  $shippingMethodId: ID
) {
  quote(
    ${cart(2)}
  ) {
    lines { name quantity total }
    shipping
    total
    shippingOptions { id name price }
  }
}
`;

const checkout = `# This places a real order, signed with a guest key.
# $quotedTotal is the total of the last Quote.
mutation Checkout(
  $variantId: ID!
  $shippingMethodId: ID
  $quotedTotal: Money!
) {
  checkout(
    input: {
      ${cart(3)}
      contact: {
        name: "Ayu"
        phone: "0800-0000-0000"
      }
      expectedTotal: $quotedTotal
    }
  ) {
    number
    token
    url
    channels { code name fee }
  }
}
`;

const pay = `# $orderToken is from the last Checkout, and
# $firstChannel is the first of its channels.
mutation Pay(
  $orderToken: String!
  $firstChannel: String!
) {
  pay(token: $orderToken, channel: $firstChannel) {
    channelName
    total
    vaNumber
    qrString
    paymentUrl
    expiresAt
  }
}
`;

const sandboxPay = `# Plays the payer. It works only in a test shop.
mutation SandboxPay($orderToken: String!) {
  sandboxPay(token: $orderToken) { status }
}
`;

const followOrder = `# Whoever has the token can see the order.
query FollowOrder($orderToken: String!) {
  order(token: $orderToken) {
    status
    amountDue
    url
    shipments { carrier trackingNumber }
  }
}
`;

export const storefrontTabs = [catalog, quote, checkout, pay, sandboxPay, followOrder].map((query) => ({ query }));
