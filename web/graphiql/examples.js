// The tabs that GraphiQL opens with. They run as they are against the shop of `niaga demo`.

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

const placeOrder = `# Each run gets a new idempotency key, so it
# places a new order and takes stock. To see a
# safe retry, put this under Headers and run it
# twice; the same order comes back:
# {"Idempotency-Key": "my-first-order"}
mutation PlaceOrder {
  orderCreate(
    input: {
      customer: {
        name: "Ayu"
        email: "ayu@example.com"
      }
      items: [{ sku: "HB-500", quantity: 1 }]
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
      from: "2026-01-01T00:00:00Z"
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

export const exampleTabs = [whoAmI, products, placeOrder, markPaid, recentOrders, reports, auditLog].map((query) => ({
  query,
}));
