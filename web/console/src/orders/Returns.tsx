import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { Check, Field } from '../kit/fields';
import { Card } from '../kit/parts';
import { byID, Table } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { hasShipped, type Order, type OrderProps, returnable, unsent } from './order';
import { RefundButton } from './RefundButton';
import { Meanwhile, UnitFields, UnitList, unitsOf } from './Units';

const create = graphql(`
  mutation ReturnCreate($input: ReturnInput!) {
    returnCreate(input: $input) {
      id
    }
  }
`);

/** With `ofUnsent` it gives up units that have not left. */
export function ReturnButton({ order, ofUnsent = false }: { order: Order; ofUnsent?: boolean }) {
  const most = ofUnsent ? unsent : returnable;
  return (
    <FormButton
      label={ofUnsent ? t('Do not send the rest') : t('Record a return')}
      offered={hasShipped(order) && order.items.some(most)}
      mutation={create}
      onSubmit={async (form, send) =>
        send({
          input: {
            orderId: order.id,
            lines: unitsOf(form),
            unsent: ofUnsent,
            restock: form.checked('restock'),
            reason: form.optional('reason'),
          },
        })
      }
    >
      <p>
        {ofUnsent
          ? t('Their value is taken off the order. If they were paid for, a refund is then due.')
          : order.amountDue > 0
            ? t('The value of what came back is taken off what is due.')
            : t('This pays nothing out. An admin can refund the goods afterwards.')}
      </p>
      <Meanwhile recorded={order.returns}>
        {t('A colleague has just recorded a return. Check that it is not this one.')}
      </Meanwhile>
      <UnitFields order={order} most={most} start={ofUnsent ? unsent : undefined} />
      <Check label={t('Put them back into stock')} name="restock" defaultChecked />
      <Field label={t('Reason')} name="reason" />
    </FormButton>
  );
}

export function Returns({ order, channels }: OrderProps) {
  const { can, money, time } = useShop();
  if (order.returns.length === 0) return null;
  return (
    <Card title={t('Returns')} actions={can('ADMIN') && <RefundButton order={order} channels={channels} ofReturns />}>
      <Table
        rows={order.returns}
        rowKey={byID}
        empty=""
        columns={[
          { title: t('Received'), cell: ({ createdAt }) => time(createdAt) },
          { title: t('Items'), cell: ({ lines }) => <UnitList order={order} lines={lines} /> },
          {
            title: t('Reason'),
            cell: (back) => (
              <>
                {back.unsent && <p>{t('Never sent')}</p>}
                {back.reason && term('stored', back.reason)}
              </>
            ),
          },
          { title: t('Restocked'), cell: ({ restock }) => (restock ? t('Yes') : t('No')) },
          order.amountWaived > 0 && {
            title: t('Waived'),
            kind: 'number',
            cell: ({ amountWaived }) => money(amountWaived),
          },
        ]}
      />
    </Card>
  );
}
