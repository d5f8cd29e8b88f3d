import { useState } from 'react';

import { type Send, SendForm } from '../attempts/senders';
import { graphql } from '../gql';
import type { OrderEditMutation, OrderEditMutationVariables } from '../gql/graphql';
import { DialogButton } from '../kit/Dialog';
import { found, mistake } from '../kit/failure';
import { Group } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { BuyerPicker } from './BuyerPicker';
import { Charges, Note } from './Charges';
import { CashOnDelivery, MethodSelect, OrderAddress } from './Delivery';
import { isReady } from './draft';
import { useEdit } from './edit';
import { LinePicker } from './LinePicker';
import { isOpen, mayReprice, type Order } from './order';
import { Breakdown, checkLines, confirmPrices, PricedFields, Total } from './Pricing';
import { orderQuery } from './queries';
import { useQuote } from './quote';

const editOrder = graphql(`
  mutation OrderEdit($id: ID!, $input: OrderEditInput!) {
    orderEdit(id: $id, input: $input) {
      id
    }
  }
`);
const quoteQuery = graphql(`
  query OrderEditQuote($id: ID!, $input: OrderEditInput!) {
    quote: orderEditQuote(id: $id, input: $input) {
      ...Priced
    }
  }
`);

const title = t('Edit this order');

/** Not an EditButton, whose "save again to replace theirs" would bring back lines that a colleague has removed. */
export function EditOrder({ order }: { order: Order }) {
  return (
    <DialogButton label={t('Edit')} title={title}>
      {(finish) => <EditForm order={order} finish={finish} />}
    </DialogButton>
  );
}

function EditForm({ order, finish }: { order: Order; finish: () => void }) {
  const { ask, money } = useShop();
  const { id } = order;
  // No field goes away with a change in it: if the order moves on meanwhile, the server says so.
  const [{ open, priced }] = useState({ open: isOpen(order), priced: mayReprice(order) });
  const { draft, change, catchUp, input } = useEdit(order);
  const props = { draft, change };
  const pricing = useQuote(quoteQuery, isReady(draft) ? { id, input: { ...input, note: undefined } } : null);
  const quote = pricing.data?.quote;

  const save = async (form: Values, send: Send<OrderEditMutation, OrderEditMutationVariables>) => {
    checkLines(form, draft);
    if (Object.keys(input).length === 0) return;
    const clashes = catchUp(found((await ask(orderQuery, { id })).order));
    if (clashes.length > 0) {
      const parts = clashes.join(', ');
      throw mistake(
        t(
          'Nothing was saved, because a colleague has meanwhile changed: {parts}. The form now shows their version of that. Check it, and save again.',
          { parts },
        ),
      );
    }
    if (!confirmPrices(props, (await pricing.askNow()).quote, quote))
      throw mistake(t('A price has just changed. Check the total, and save again.'));
    await send({ id, input });
  };
  return (
    <SendForm
      title={title}
      submit={t('Save')}
      mutation={editOrder}
      beside={priced && <Total pricing={pricing} />}
      onSubmit={save}
      onEnd={finish}
      onCancel={finish}
    >
      <PricedFields pricing={pricing} className="stack order-edit">
        {priced ? (
          <>
            <LinePicker {...props} quote={quote} />
            <Charges {...props} />
            <MethodSelect {...props} />
          </>
        ) : (
          <p className="muted">
            {t('Products and charges are fixed once an order has shipped, had a refund or been cancelled.')}
          </p>
        )}
        {open && <CashOnDelivery {...props} />}
        {open && <OrderAddress {...props} name="shippingAddress" />}
        <OrderAddress {...props} name="billingAddress" />
        <Group label={t('Customer')} name="customerId">
          <BuyerPicker buyer={draft.buyer} onBuyer={(buyer) => change({ buyer })} />
        </Group>
        <Note {...props} />
        {priced && <Breakdown pricing={pricing} />}
        {quote && quote.total !== order.total && (
          <p className="notice warning">
            {t('The total was {amount}.', { amount: money(order.total) })}{' '}
            {order.amountPaid > 0 &&
              t('{amount} has been paid, so the difference will be due or to refund.', {
                amount: money(order.amountPaid),
              })}{' '}
            {order.paymentRequests.some(({ status }) => status === 'PENDING') &&
              t('Its open payment requests will be cancelled.')}
          </p>
        )}
      </PricedFields>
    </SendForm>
  );
}
