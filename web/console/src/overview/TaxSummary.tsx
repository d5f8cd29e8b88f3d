import type { TaxTotal } from '../gql/graphql';
import { percent } from '../kit/formats';
import { Card, ExportButton } from '../kit/parts';
import { Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';

/** It shows nothing for a period without tax. */
export function TaxSummary({ from, to, totals }: { from: string; to: string; totals: TaxTotal[] }) {
  const { money } = useShop();
  if (totals.length === 0) return null;
  const hasRate = ({ basisPoints }: TaxTotal) => typeof basisPoints === 'number';
  return (
    <Card title={t('Tax summary')} actions={<ExportButton file="tax-summary.csv" parameters={{ from, to }} />}>
      <Table
        rows={totals}
        rowKey={({ basisPoints }) => String(basisPoints)}
        empty=""
        columns={[
          {
            title: t('Tax rate'),
            cell: (row) => (hasRate(row) ? percent(row.basisPoints ?? 0) : t('Given with the order')),
          },
          { title: t('Taxed amount'), kind: 'number', cell: (row) => hasRate(row) && money(row.base) },
          { title: t('Charged'), kind: 'number', cell: ({ collected }) => money(collected) },
          { title: t('Refunded'), kind: 'number', cell: ({ refunded }) => money(refunded) },
          { title: t('Net tax'), kind: 'number', cell: ({ net }) => money(net) },
        ]}
      />
    </Card>
  );
}
