import { Link } from 'react-router';

import { graphql } from '../gql';
import { addDays, daysFrom } from '../kit/calendar';
import { useData } from '../kit/data';
import { count } from '../kit/formats';
import { Card, ExportButton } from '../kit/parts';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { locale, t } from '../language';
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
            <Figure label={t('Revenue')} now={now.revenue} before={before.revenue} format={money} />
            <Figure
              label={t('After discounts and refunds')}
              now={now.netRevenue}
              before={before.netRevenue}
              format={money}
            />
            <Figure label={t('Paid orders')} now={now.orderCount} before={before.orderCount} format={count} />
            <Figure
              label={t('Average order')}
              now={now.averageOrderValue}
              before={before.averageOrderValue}
              format={money}
            />
          </div>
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
                rows={topProducts}
                rowKey={({ product }) => product.id}
                empty={t('Nothing was sold.')}
                columns={[
                  {
                    title: t('Product'),
                    cell: ({ product }) => <Link to={`/products/${product.id}`}>{product.name}</Link>,
                  },
                  { title: t('Sold'), kind: 'number', cell: ({ quantity }) => count(quantity) },
                  { title: t('Ordered'), kind: 'number', cell: ({ revenue }) => money(revenue) },
                ]}
              />
              <small>{t('Amounts are before discounts and refunds.')}</small>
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
                  { title: t('Ordered'), kind: 'number', cell: ({ totalSpent }) => money(totalSpent) },
                ]}
              />
              <small>{t('Amounts are before discounts and refunds.')}</small>
            </Card>
          </div>
        </>
      )}
    </Await>
  );
}

const growth = new Intl.NumberFormat(locale, { style: 'percent', signDisplay: 'exceptZero' });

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
        {before > 0 && <b className={now < before ? 'down' : 'up'}>{growth.format(now / before - 1)} </b>}
        {before > 0
          ? t('from {figure}', { figure: format(before) })
          : t('{figure} in the period before', { figure: format(before) })}
      </small>
    </div>
  );
}
