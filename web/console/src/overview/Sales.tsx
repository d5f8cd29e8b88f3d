import { Link } from 'react-router';

import { graphql } from '../gql';
import { addDays, daysFrom } from '../kit/calendar';
import { useData } from '../kit/data';
import { Card, ExportButton } from '../kit/parts';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { useShop } from '../session/shop';
import { RevenueChart } from './RevenueChart';

const salesQuery = graphql(`
  query Sales(
    $from: Date!
    $to: Date!
    $interval: Interval!
    $start: DateTime!
    $end: DateTime!
    $startBefore: DateTime!
    $endBefore: DateTime!
  ) {
    reports {
      now: salesSummary(from: $start, to: $end) {
        revenue
        netRevenue
        orderCount
        averageOrderValue
      }
      before: salesSummary(from: $startBefore, to: $endBefore) {
        revenue
        netRevenue
        orderCount
        averageOrderValue
      }
      salesSeries(from: $from, to: $to, interval: $interval) {
        date
        revenue
        orderCount
      }
      topProducts(from: $start, to: $end) {
        product {
          id
          name
        }
        quantity
        revenue
      }
      topCustomers(from: $start, to: $end) {
        customer {
          id
          name
        }
        orderCount
        totalSpent
      }
    }
  }
`);

export function Sales({ from, to }: { from: string; to: string }) {
  const { startOf, endOf, money } = useShop();
  const days = daysFrom(from, to);
  const interval = days <= 62 ? 'DAY' : days <= 200 ? 'WEEK' : 'MONTH';
  const query = useData(salesQuery, {
    from,
    to,
    interval,
    start: startOf(from),
    end: endOf(to),
    startBefore: startOf(addDays(from, -days)),
    endBefore: endOf(addDays(from, -1)),
  });
  return (
    <Await query={query}>
      {({ reports: { now, before, salesSeries, topProducts, topCustomers } }) => (
        <>
          <div className="figures">
            <Figure label="Revenue" now={now.revenue} before={before.revenue} format={money} />
            <Figure
              label="After discounts and refunds"
              now={now.netRevenue}
              before={before.netRevenue}
              format={money}
            />
            <Figure
              label="Paid orders"
              now={now.orderCount}
              before={before.orderCount}
              format={(count) => count.toLocaleString()}
            />
            <Figure
              label="Average order"
              now={now.averageOrderValue}
              before={before.averageOrderValue}
              format={money}
            />
          </div>
          <Card
            title={`Revenue by ${interval.toLowerCase()}`}
            actions={<ExportButton file="sales-series.csv" parameters={{ from, to, interval }} />}
          >
            <RevenueChart points={salesSeries} interval={interval} />
          </Card>
          <div className="columns">
            <Card title="Top products">
              <Table
                rows={topProducts}
                rowKey={({ product }) => product.id}
                empty="Nothing was sold."
                columns={[
                  {
                    title: 'Product',
                    cell: ({ product }) => <Link to={`/products/${product.id}`}>{product.name}</Link>,
                  },
                  { title: 'Sold', kind: 'number', cell: ({ quantity }) => quantity.toLocaleString() },
                  { title: 'Revenue', kind: 'number', cell: ({ revenue }) => money(revenue) },
                ]}
              />
            </Card>
            <Card title="Top customers">
              <Table
                rows={topCustomers}
                rowKey={({ customer }) => customer.id}
                empty="No customer bought anything."
                columns={[
                  {
                    title: 'Customer',
                    cell: ({ customer }) => <Link to={`/customers/${customer.id}`}>{customer.name}</Link>,
                  },
                  { title: 'Orders', kind: 'number', cell: ({ orderCount }) => orderCount.toLocaleString() },
                  { title: 'Spent', kind: 'number', cell: ({ totalSpent }) => money(totalSpent) },
                ]}
              />
            </Card>
          </div>
        </>
      )}
    </Await>
  );
}

const percent = new Intl.NumberFormat(undefined, { style: 'percent', signDisplay: 'exceptZero' });

function Figure({
  label,
  now,
  before,
  format,
}: {
  label: string;
  now: number;
  before: number;
  format: (value: number) => string;
}) {
  return (
    <div className="card figure" role="group" aria-label={label}>
      <small>{label}</small>
      <strong>{format(now)}</strong>
      <small>
        {before > 0 && <b className={now < before ? 'down' : 'up'}>{percent.format(now / before - 1)} </b>}
        {before > 0 ? `from ${format(before)}` : `${format(before)} in the period before`}
      </small>
    </div>
  );
}
