import { useState } from 'react';
import { useNavigate } from 'react-router';

import { graphql } from '../gql';
import { Failure } from '../kit/failure';
import { MoneyField } from '../kit/fields';
import { Field, Form, type Values } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Card, Facts, Page } from '../kit/parts';
import { useShop } from '../session/shop';
import { buyerOf, BuyerPicker } from './BuyerPicker';
import { type Line, LinePicker } from './LinePicker';
import { ProjectSelect } from './ProjectSelect';

const createOrder = graphql(`
  mutation OrderCreate($input: OrderCreateInput!) {
    orderCreate(input: $input) {
      id
    }
  }
`);

export function NewOrder() {
  const { money, parseMoney, tryMoney } = useShop();
  const navigate = useNavigate();
  // One key for as long as the form is open, so that it makes at most one order.
  const [key] = useState(() => crypto.randomUUID());
  const mutate = useMutate(key);
  const [lines, setLines] = useState<Line[]>([]);
  const [charges, setCharges] = useState({ discount: '', shipping: '', tax: '' });

  const place = async (form: Values) => {
    if (lines.length === 0) throw new Failure({ message: 'Add at least one product.' });
    const input = {
      ...buyerOf(form),
      items: lines.map(({ product, quantity }) => ({ productId: product.id, quantity: Number(quantity) })),
      discount: parseMoney(charges.discount, 'discount'),
      shipping: parseMoney(charges.shipping, 'shipping'),
      tax: parseMoney(charges.tax, 'tax'),
      projectId: form.optional('projectId'),
      note: form.optional('note'),
    };
    const { orderCreate } = await mutate(createOrder, { input });
    await navigate(`/orders/${orderCreate.id}`, { replace: true });
  };
  const charge = (name: keyof typeof charges, label: string) => (
    <MoneyField
      label={label}
      name={name}
      placeholder="0"
      value={charges[name]}
      onChange={({ target }) => setCharges({ ...charges, [name]: target.value })}
    />
  );
  const subtotal = lines.reduce((sum, { product, quantity }) => sum + product.price * Math.trunc(Number(quantity)), 0);
  const total =
    subtotal -
    (tryMoney(charges.discount) ?? NaN) +
    (tryMoney(charges.shipping) ?? NaN) +
    (tryMoney(charges.tax) ?? NaN);

  return (
    <Page title="New order">
      <Form submit="Place order" onSubmit={place}>
        <div className="with-aside">
          <div className="stack">
            <Card title="Products">
              <LinePicker lines={lines} onLines={setLines} />
            </Card>
            <Card title="Customer">
              <BuyerPicker />
            </Card>
          </div>
          <Card title="Charges">
            {charge('discount', 'Discount')}
            {charge('shipping', 'Shipping')}
            {charge('tax', 'Tax')}
            <ProjectSelect none="None" />
            <Field label="Note" name="note" autoComplete="off" />
            <Facts facts={{ Subtotal: money(subtotal), Total: <span className="large">{money(total)}</span> }} />
          </Card>
        </div>
      </Form>
    </Page>
  );
}
