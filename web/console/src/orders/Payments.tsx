import { graphql } from '../gql';
import { DialogButton } from '../kit/Dialog';
import { Select } from '../kit/Form';
import { channelName } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Badge, Card } from '../kit/parts';
import { byID, Table } from '../kit/Table';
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
  const mutate = useMutate();
  return (
    <>
      <Card title="Payments">
        <Table
          rows={order.payments}
          rowKey={byID}
          empty="No money has arrived."
          columns={[
            { title: 'Received', cell: ({ receivedAt }) => time(receivedAt) },
            {
              title: 'Through',
              cell: ({ channel, reference }) => (
                <>
                  {channel ? channelName(channel) : 'By hand'} <small className="below">{reference}</small>
                </>
              ),
            },
            { title: 'Amount', kind: 'number', cell: ({ amount }) => money(amount) },
            {
              title: 'Actions',
              kind: 'buttons',
              cell: ({ id, channel, amount, reversedAt }) =>
                reversedAt ? (
                  <Badge status="REVERSED" />
                ) : (
                  can('ADMIN') &&
                  (!channel || isSandbox(channel)) && (
                    <DialogButton
                      label="Reverse"
                      title="Reverse this payment"
                      look="danger"
                      onSubmit={() => mutate(reverse, { id })}
                    >
                      <p>
                        This records that the {money(amount)} never arrived, as after a mistake or a bounced transfer.
                        It sends no money.
                      </p>
                    </DialogButton>
                  )
                ),
            },
          ]}
        />
      </Card>
      {order.refunds.length > 0 && (
        <Card title="Refunds">
          <Table
            rows={order.refunds}
            rowKey={byID}
            empty=""
            columns={[
              { title: 'Made', cell: ({ createdAt }) => time(createdAt) },
              {
                title: 'Reason',
                cell: ({ reason, manualReference }) => (
                  <>
                    {reason} <small className="below">{manualReference}</small>
                  </>
                ),
              },
              {
                title: 'Status',
                cell: ({ status, failureReason }) => (
                  <>
                    <Badge status={status} /> <small className="below">{failureReason}</small>
                  </>
                ),
              },
              { title: 'Amount', kind: 'number', cell: ({ amount }) => money(amount) },
              can('OWNER') &&
                order.refunds.some(isStuck) && {
                  title: 'Actions',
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
  const mutate = useMutate();
  return (
    <DialogButton
      label="Resolve"
      title="Resolve this refund"
      onSubmit={(form) => mutate(resolve, { id, succeeded: form.text('succeeded') === 'yes' })}
    >
      <Select
        label="Did the money go back?"
        name="succeeded"
        hint="The gateway has not said. Look in its dashboard first."
        required
      >
        <option value="" />
        <option value="yes">Yes</option>
        <option value="no">No</option>
      </Select>
    </DialogButton>
  );
}
