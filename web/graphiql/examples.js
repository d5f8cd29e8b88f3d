// The tabs that GraphiQL opens with. They run as they are in any shop: see example-values.js.

const whoAmI = `# Welcome! Press the play button or Ctrl+Enter,
# then try the other tabs from left to right.
query WhoAmI {
  viewer {
    user { email }
    role
    memberships {
      role
      tenant { slug name currency timeZone }
    }
  }
}
`;

const products = `# Money is a whole number of minor units:
# 75000000 in IDR is Rp 750,000.
query Products {
  products(first: 10) {
    nodes { id sku name price stock }
    pageInfo { hasNextPage endCursor }
  }
}
`;

const addProduct = `# For a shop with nothing to sell yet. This page
# fills in $newSku. Needs the ADMIN role.
mutation AddProduct($newSku: String!) {
  productCreate(
    input: {
      sku: $newSku
      name: "Sample product"
      price: 5000000
      stock: 100
    }
  ) { id sku name price stock }
}
`;

const addListing = `# A listing is what a buyer looks at. Each variant
# is a product with its own SKU, price and stock.
# This page fills in $newSku and $otherNewSku.
# Needs the ADMIN role.
mutation AddListing(
  $newSku: String!
  $otherNewSku: String!
) {
  listingCreate(
    input: {
      title: "Sample shirt"
      options: ["Size"]
      variants: [
        {
          optionValues: ["M"]
          product: {
            sku: $newSku
            name: "Sample shirt (M)"
            price: 9000000
            stock: 100
          }
        }
        {
          optionValues: ["L"]
          product: {
            sku: $otherNewSku
            name: "Sample shirt (L)"
            price: 9500000
            stock: 100
          }
        }
      ]
    }
  ) {
    handle
    variants { sku optionValues price }
  }
}
`;

const quote = `# What an order would cost. It changes nothing.
# Try adding a voucherCode, or a shippingMethodId
# from the list that comes back.
query Quote($skuInStock: String!) {
  orderQuote(
    input: {
      items: [{ sku: $skuInStock, quantity: 2 }]
    }
  ) {
    subtotal
    discount
    shipping
    tax
    taxIncluded
    total
  }
  shippingMethods { id name price }
}
`;

const placeOrder = `# This page fills in $skuInStock with a product's.
# Each run gets a new idempotency key, so it
# places a new order and takes stock. To see a
# safe retry, put this under Headers and run it
# twice; the same order comes back:
# {"Idempotency-Key": "my-first-order"}
mutation PlaceOrder($skuInStock: String!) {
  orderCreate(
    input: {
      customer: {
        name: "Ayu"
        email: "ayu@example.com"
      }
      items: [{ sku: $skuInStock, quantity: 1 }]
    }
  ) {
    id
    number
    status
    total
    items {
      sku
      quantity
      unitPrice
      product { stock }
    }
  }
}
`;

const markPaid = `# An order counts as a sale once it is paid, and
# can be paid only once. This page fills in
# $lastOrderId with the order last placed here.
# Needs the ADMIN role.
mutation MarkPaid($lastOrderId: ID!) {
  orderMarkPaid(id: $lastOrderId) {
    id
    number
    status
    total
  }
}
`;

const recentOrders = `# Newest first. For the next page, pass endCursor
# as the "after" argument.
query RecentOrders {
  orders(first: 5) {
    nodes {
      id
      number
      status
      total
      placedAt
      customer { name }
      items { sku quantity }
    }
    pageInfo { hasNextPage endCursor }
  }
}
`;

const reports = `# Sales are orders now PAID, SHIPPED or COMPLETED.
# Needs the ADMIN role.
query Reports {
  reports {
    salesSummary(
      from: "1970-01-01T00:00:00Z"
      to: "2099-12-31T23:59:59Z"
    ) {
      revenue
      orderCount
      averageOrderValue
    }
    topCustomers(limit: 5) {
      customer { name }
      orderCount
      totalSpent
    }
    topProducts(limit: 10) {
      product { sku name }
      quantity
      revenue
    }
  }
}
`;

const auditLog = `# The latest changes to orders, oldest first. Each
# hash covers the entry before it.
# Needs the ADMIN role.
query AuditLog {
  auditLog(
    last: 3
    filter: { entityType: "order" }
  ) {
    nodes {
      sequence
      action
      entityId
      actor { kind label }
      occurredAt
      before
      after
      hash
    }
  }
}
`;

const watchOrders = `# Leave this running, and change an order in the
# console, in another tab of the browser.
# Going to another tab of this editor stops it.
subscription WatchOrders {
  orderChanged { number status total }
}
`;

export const exampleTabs = [
  whoAmI,
  products,
  addProduct,
  addListing,
  quote,
  placeOrder,
  markPaid,
  recentOrders,
  reports,
  auditLog,
  watchOrders,
].map((query) => ({
  query,
}));
