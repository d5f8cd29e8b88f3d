import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { Select } from '../kit/fields';
import { channelName } from '../kit/formats';
import { Badge, Card } from '../kit/parts';
import { byID, Table } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { isSandbox, type Order } from './order';

const reverse = graphql(`
  mutation PaymentReverse($id: ID!) {
    paymentReverse(id: $id) {
      id
    }
  }
`);
const resolve = graphql(`
  mutation RefundResolve($id: ID!, $succeeded: Boolean!) {
    refundResolve(id: $id, succeeded: $succeeded) {
      id
    }
  }
`);

const day = 86_400_000;
const isStuck = ({ status, createdAt }: Order['refunds'][number]) =>
  status === 'PENDING' && Date.now() - Date.parse(createdAt) > day;

export function Payments({ order }: { order: Order }) {
  const { can, money, time } = useShop();
  return (
    <>
      <Card title={t('Payments')}>
        <Table
          rows={order.payments}
          rowKey={byID}
          empty={t('No money has arrived.')}
          columns={[
            { title: t('Received'), cell: ({ receivedAt }) => time(receivedAt) },
            {
              title: t('Through'),
              cell: ({ channel, reference }) => (
                <>
                  {channel ? channelName(channel) : t('By hand')} <small className="below">{reference}</small>
                </>
              ),
            },
            { title: t('Amount'), kind: 'number', cell: ({ amount }) => money(amount) },
            {
              title: t('Actions'),
              kind: 'buttons',
              cell: ({ id, channel, amount, reversedAt }) =>
                reversedAt ? (
                  <Badge status="REVERSED" />
                ) : (
                  can('ADMIN') &&
                  (!channel || isSandbox(channel)) && (
                    <FormButton
                      label={t('Reverse')}
                      title={t('Reverse this payment')}
                      look="danger"
                      mutation={reverse}
                      onSubmit={(_, send) => send({ id })}
                    >
                      <p>
                        {t(
                          'This records that the {amount} never arrived, as after a mistake or a bounced transfer. It sends no money.',
                          { amount: money(amount) },
                        )}
                      </p>
                    </FormButton>
                  )
                ),
            },
          ]}
        />
      </Card>
      {order.refunds.length > 0 && (
        <Card title={t('Refunds')}>
          <Table
            rows={order.refunds}
            rowKey={byID}
            empty=""
            columns={[
              { title: t('Made'), cell: ({ createdAt }) => time(createdAt) },
              {
                title: t('Reason'),
                cell: ({ reason, manualReference }) => (
                  <>
                    {reason} <small className="below">{manualReference}</small>
                  </>
                ),
              },
              {
                title: t('Status'),
                cell: ({ status, failureReason }) => (
                  <>
                    <Badge status={status} /> <small className="below">{term('stored', failureReason ?? '')}</small>
                  </>
                ),
              },
              { title: t('Amount'), kind: 'number', cell: ({ amount }) => money(amount) },
              can('OWNER') &&
                order.refunds.some(isStuck) && {
                  title: t('Actions'),
                  kind: 'buttons',
                  cell: (refund) => isStuck(refund) && <Resolve id={refund.id} />,
                },
            ]}
          />
        </Card>
      )}
    </>
  );
}

function Resolve({ id }: { id: string }) {
  return (
    <FormButton
      label={t('Resolve')}
      title={t('Resolve this refund')}
      mutation={resolve}
      onSubmit={(form, send) => send({ id, succeeded: form.text('succeeded') === 'yes' })}
    >
      <Select
        label={t('Did the money go back?')}
        name="succeeded"
        hint={t('The gateway has not said. Look in its dashboard first.')}
        required
        options={[
          ['', ''],
          ['yes', t('Yes')],
          ['no', t('No')],
        ]}
      />
    </FormButton>
  );
}
