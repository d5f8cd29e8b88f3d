import { Link } from 'react-router';

import { count } from '../kit/formats';
import { Card } from '../kit/parts';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { useFoldedItems } from './folding';
import type { Order } from './order';
import { PrintButton } from './PrintButton';

/** A figure, and under it those of its notes that apply. */
function noted(figure: string, ...notes: (string | false)[]) {
  return (
    <>
      {figure}{' '}
      {notes.map(
        (note) =>
          note && (
            <small key={note} className="below">
              {note}
            </small>
          ),
      )}
    </>
  );
}

export function Items({ order }: { order: Order }) {
  const { money } = useShop();
  const { shown, above, below } = useFoldedItems(order.items);
  const parameters = { orderId: order.id };
  return (
    <Card
      title={t('Items')}
      actions={
        <>
          <PrintButton label={t('Print invoice')} file="invoice.html" parameters={parameters} />
          {order.status !== 'CANCELLED' && order.items.some(({ requiresShipping }) => requiresShipping) && (
            <PrintButton label={t('Print packing slip')} file="packing-slip.html" parameters={parameters} />
          )}
        </>
      }
    >
      {above}
      <Table
        rows={shown}
        rowKey={byID}
        empty={t('No product matches.')}
        columns={[
          {
            title: t('Product'),
            cell: ({ productId, name, sku }) => (
              <>
                <Link to={`/products/${productId}`}>{name}</Link> <small className="below">{sku}</small>
              </>
            ),
          },
          {
            title: t('Price'),
            kind: 'number',
            cell: ({ unitPrice, listPrice }) =>
              noted(
                money(unitPrice),
                typeof listPrice === 'number' && t('usually {amount}', { amount: money(listPrice) }),
              ),
          },
          {
            title: t('Quantity'),
            kind: 'number',
            cell: ({
              quantity,
              requiresShipping,
              quantityShipped,
              quantityReturned,
              quantityRefunded,
              quantityDropped,
            }) =>
              noted(
                count(quantity),
                requiresShipping && quantityShipped > 0 && t('{units, number} shipped', { units: quantityShipped }),
                quantityDropped > 0 && t('{units, number} not to be sent', { units: quantityDropped }),
                quantityReturned > 0 && t('{units, number} returned', { units: quantityReturned }),
                quantityRefunded > 0 && t('{units, number} refunded', { units: quantityRefunded }),
              ),
          },
          {
            title: t('Total'),
            kind: 'number',
            cell: ({ total, discount, tax }) =>
              noted(
                money(total),
                discount > 0 && t('discount {amount}', { amount: money(discount) }),
                tax > 0 && t('tax {amount}', { amount: money(tax) }),
              ),
          },
        ]}
      />
      {below}
    </Card>
  );
}
