import { Link } from 'react-router';

import { graphql } from '../gql';
import { addDays, daysFrom } from '../kit/calendar';
import { useData } from '../kit/data';
import { count } from '../kit/formats';
import { Card, ExportButton } from '../kit/parts';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { Figure } from './Figure';
import { RevenueChart } from './RevenueChart';
import { TaxSummary } from './TaxSummary';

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
        netSales
        orderCount
        averageOrderValue
      }
      before: salesSummary(from: $startBefore, to: $endBefore) {
        revenue
        netSales
        orderCount
        averageOrderValue
      }
      salesSeries(from: $from, to: $to, interval: $interval) {
        date
        revenue
        orderCount
      }
      topProducts(from: $start, to: $end, net: true) {
        product {
          id
          name
        }
        netQuantity
        netRevenue
      }
      topCustomers(from: $start, to: $end, net: true) {
        customer {
          id
          name
        }
        orderCount
        netSpent
      }
      taxSummary(from: $from, to: $to) {
        basisPoints
        base
        collected
        refunded
        net
      }
    }
  }
`);

const isBelowZero = (sales: { revenue: number; orderCount: number; netSales?: number }) =>
  Math.min(sales.revenue, sales.orderCount, sales.netSales ?? 0) < 0;

/** There is none, and a dash shows, when cancellations outnumber a period's orders. */
const averageOf = (sales: { orderCount: number; averageOrderValue: number }) =>
  sales.orderCount < 0 ? NaN : sales.averageOrderValue;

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
      {({ reports: { now, before, salesSeries, topProducts, topCustomers, taxSummary } }) => (
        <>
          <div className="figures">
            <Figure label={t('Revenue')} now={now.revenue} before={before.revenue} format={money} />
            <Figure
              label={t('After discounts and refunds')}
              now={now.netSales}
              before={before.netSales}
              format={money}
            />
            <Figure label={t('Orders sold')} now={now.orderCount} before={before.orderCount} format={count} />
            <Figure label={t('Average order')} now={averageOf(now)} before={averageOf(before)} format={money} />
          </div>
          {[now, before, ...salesSeries].some(isBelowZero) && (
            <p className="notice">
              {t(
                'A figure can be below zero, because a cancellation or refund of a sale in the closed books counts on the day that it happens.',
              )}
            </p>
          )}
          <Card
            title={t('{interval, select, DAY {Revenue by day} WEEK {Revenue by week} other {Revenue by month}}', {
              interval,
            })}
            actions={<ExportButton file="sales-series.csv" parameters={{ from, to, interval }} />}
          >
            <RevenueChart points={salesSeries} interval={interval} />
          </Card>
          <div className="columns">
            <Card title={t('Top products')}>
              <Table
                rows={topProducts.filter(({ netQuantity, netRevenue }) => netQuantity !== 0 || netRevenue !== 0)}
                rowKey={({ product }) => product.id}
                empty={t('Nothing was sold.')}
                columns={[
                  {
                    title: t('Product'),
                    cell: ({ product }) => <Link to={`/products/${product.id}`}>{product.name}</Link>,
                  },
                  { title: t('Sold'), kind: 'number', cell: ({ netQuantity }) => count(netQuantity) },
                  { title: t('Net revenue'), kind: 'number', cell: ({ netRevenue }) => money(netRevenue) },
                ]}
              />
              <small>{t('Units are after refunds and returns. Amounts are after discounts and refunds.')}</small>
            </Card>
            <Card title={t('Top customers')}>
              <Table
                rows={topCustomers}
                rowKey={({ customer }) => customer.id}
                empty={t('No customer bought anything.')}
                columns={[
                  {
                    title: t('Customer'),
                    cell: ({ customer }) => <Link to={`/customers/${customer.id}`}>{customer.name}</Link>,
                  },
                  { title: t('Orders'), kind: 'number', cell: ({ orderCount }) => count(orderCount) },
                  { title: t('Net spend'), kind: 'number', cell: ({ netSpent }) => money(netSpent) },
                ]}
              />
              <small>{t('Amounts are after discounts and refunds.')}</small>
            </Card>
          </div>
          <TaxSummary {...{ from, to }} totals={taxSummary} />
        </>
      )}
    </Await>
  );
}
