import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { Check, Field } from '../kit/fields';
import { Card } from '../kit/parts';
import { byID, Table } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';
import { type Order, type OrderProps, returnable } from './order';
import { RefundButton } from './RefundButton';
import { UnitFields, UnitList, unitsOf } from './Units';

const create = graphql(`
  mutation ReturnCreate($input: ReturnInput!) {
    returnCreate(input: $input) {
      id
    }
  }
`);

export function ReturnButton({ order }: { order: Order }) {
  return (
    <FormButton
      label={t('Record a return')}
      offered={order.items.some(returnable)}
      mutation={create}
      onSubmit={async (form, send) =>
        send({
          input: {
            orderId: order.id,
            lines: unitsOf(form),
            restock: form.checked('restock'),
            reason: form.optional('reason'),
          },
        })
      }
    >
      <p>
        {order.amountDue > 0
          ? t('The value of what came back is taken off what is due.')
          : t('This pays nothing out. An admin can refund the goods afterwards.')}
      </p>
      <UnitFields order={order} most={returnable} />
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
          { title: t('Reason'), cell: ({ reason }) => reason },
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
