import type { KeyboardEvent } from 'react';
import { useNavigate } from 'react-router';

import { type Send, SendForm } from '../attempts/senders';
import { graphql } from '../gql';
import type { OrderCreateMutation, OrderCreateMutationVariables } from '../gql/graphql';
import { useDraft } from '../kit/draft';
import { mistake } from '../kit/failure';
import { Field } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { Card, Facts, Page } from '../kit/parts';
import { t } from '../language';
import { useShop } from '../session/shop';
import { type Buyer, BuyerPicker } from './BuyerPicker';
import { type Line, LinePicker } from './LinePicker';
import { ProjectSelect } from './ProjectSelect';

const createOrder = graphql(`
  mutation OrderCreate($input: OrderCreateInput!) {
    orderCreate(input: $input) {
      id
    }
  }
`);

const priceQuery = graphql(`
  query Price($id: ID!) {
    product(id: $id) {
      price
    }
  }
`);

interface Draft {
  lines: Line[];
  buyer: Buyer | null;
  discount: number | null;
  shipping: number | null;
  tax: number | null;
  projectId: string;
  note: string;
}

const emptyDraft: Draft = { lines: [], buyer: null, discount: 0, shipping: 0, tax: 0, projectId: '', note: '' };

/** Keeps Enter in a field from sending the form around it. A dialog's own form is left alone. */
function ignoreEnter({ key, target, currentTarget, nativeEvent }: KeyboardEvent): void {
  if (key === 'Enter' && target instanceof HTMLInputElement && currentTarget.contains(target))
    nativeEvent.preventDefault();
}

export function NewOrder() {
  const { ask, money } = useShop();
  const navigate = useNavigate();
  const { draft, change, mark } = useDraft('order', emptyDraft);
  const { lines, buyer, discount, shipping, tax, projectId, note } = draft;

  const confirmPrices = async () => {
    const current = await Promise.all(
      lines.map(async (line) => ({
        ...line,
        product: { ...line.product, ...(await ask(priceQuery, { id: line.product.id })).product },
      })),
    );
    if (current.every(({ product }, i) => product.price === lines[i]?.product.price)) return;
    change({ lines: current });
    throw mistake(t('A price has just changed. Check the total, and place the order again.'));
  };
  const place = async (send: Send<OrderCreateMutation, OrderCreateMutationVariables>) => {
    if (lines.length === 0) throw mistake(t('Add at least one product.'));
    await confirmPrices();
    const items = lines.map(({ product, quantity }) => ({ productId: product.id, quantity: quantity ?? 0 }));
    const input = { items, customerId: buyer?.id, discount, shipping, tax, projectId: projectId || null, note };
    const { orderCreate } = await send({ input }, money(total));
    await navigate(`/orders/${orderCreate.id}`, { replace: true });
  };
  const charge = (name: 'discount' | 'shipping' | 'tax', label: string) => (
    <NumberField
      {...{ label, name }}
      unit="money"
      optional
      value={draft[name]}
      onValue={(amount) => change({ [name]: amount })}
    />
  );
  const subtotal = lines.reduce((sum, { product, quantity }) => sum + product.price * (quantity ?? NaN), 0);
  const discounted = subtotal - (discount ?? NaN);
  const total = discounted < 0 ? NaN : discounted + (shipping ?? NaN) + (tax ?? NaN);

  return (
    <Page
      title={t('New order')}
      actions={mark.revision && <button onClick={() => change(null)}>{t('Start over')}</button>}
    >
      <SendForm
        submit={t('Place order')}
        mutation={createOrder}
        draft={mark}
        beside={<Facts facts={{ [t('Total')]: <span className="large">{money(total)}</span> }} />}
        onSubmit={(_, send) => place(send)}
      >
        <div className="with-aside" onKeyDown={ignoreEnter}>
          <div className="stack">
            <Card title={t('Products')}>
              <LinePicker lines={lines} onEdit={(edit) => change((now) => ({ lines: edit(now.lines) }))} />
            </Card>
            <Card title={t('Customer')}>
              <BuyerPicker buyer={buyer} onBuyer={(next) => change({ buyer: next })} />
            </Card>
          </div>
          <Card title={t('Charges')}>
            <Facts facts={{ [t('Subtotal')]: money(subtotal) }} />
            {charge('discount', t('Discount'))}
            {charge('shipping', t('Shipping'))}
            {charge('tax', t('Tax'))}
            <ProjectSelect none={t('None')} value={projectId} onValue={(id) => change({ projectId: id })} />
            <Field
              label={t('Note')}
              name="note"
              value={note}
              onChange={({ target }) => change({ note: target.value })}
            />
          </Card>
        </div>
      </SendForm>
    </Page>
  );
}
