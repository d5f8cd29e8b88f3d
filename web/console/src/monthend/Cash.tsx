import { graphql } from '../gql';
import type { Period } from '../kit/calendar';
import { useData } from '../kit/data';
import { channelName } from '../kit/formats';
import { Card } from '../kit/parts';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';

const cashQuery = graphql(`
  query Cash($from: Date!, $to: Date!) {
    reports {
      cashFlow(from: $from, to: $to) {
        received
        refunded
        reversed
        net
        gatewayFees
        byChannel {
          channel
          received
          refunded
          reversed
          net
          gatewayFees
        }
      }
    }
  }
`);

const amounts = [
  ['received', t('Received')],
  ['refunded', t('Refunded')],
  ['reversed', t('Taken back')],
  ['net', t('Net')],
  ['gatewayFees', t('Gateway fees')],
] as const;

export function Cash({ from, to }: Period) {
  const { money } = useShop();
  return (
    <Card title={t('Money in and out')}>
      <Await query={useData(cashQuery, { from, to })}>
        {({ reports: { cashFlow } }) => {
          const channels = cashFlow.byChannel.map((row) => ({
            ...row,
            name: row.channel ? channelName(row.channel) : t('By hand'),
          }));
          const total = { ...cashFlow, name: t('Total') };
          return (
            <Table
              rows={channels.length > 1 ? [...channels, total] : channels}
              rowKey={({ name }) => name}
              empty={t('No money moved in this period.')}
              columns={[
                { title: t('Channel'), cell: (row) => (row === total ? <b>{row.name}</b> : row.name) },
                ...amounts.map(([name, title]) => ({
                  title,
                  kind: 'number' as const,
                  cell: (row: Record<typeof name, number>) => money(row[name]),
                })),
              ]}
            />
          );
        }}
      </Await>
      <small>{t('Gateway fees are those that statements have shown. They are not taken off the net amount.')}</small>
    </Card>
  );
}
