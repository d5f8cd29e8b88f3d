import { type KeyboardEvent, useState } from 'react';
import { Navigate } from 'react-router';

import { graphql } from '../gql';
import { dataOf, Failure } from '../kit/failure';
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

const priceQuery = graphql(`
  query Price($id: ID!) {
    product(id: $id) {
      price
    }
  }
`);

/** Keeps Enter in a field from sending the form around it. */
function ignoreEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
}

export function NewOrder() {
  const { client, money, parseMoney, tryMoney } = useShop();
  const mutate = useMutate();
  const [placed, setPlaced] = useState<string>();
  const [lines, setLines] = useState<Line[]>([]);
  const [charges, setCharges] = useState({ discount: '', shipping: '', tax: '' });

  const confirmPrices = async () => {
    const current = await Promise.all(
      lines.map(async (line) => ({
        ...line,
        product: { ...line.product, ...dataOf(await client.query(priceQuery, { id: line.product.id })).product },
      })),
    );
    if (current.every(({ product }, i) => product.price === lines[i]?.product.price)) return;
    setLines(current);
    throw new Failure({ message: 'A price has just changed. Check the total, and place the order again.' });
  };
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
    await confirmPrices();
    const { orderCreate } = await mutate(createOrder, { input });
    setPlaced(orderCreate.id);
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

  if (placed) return <Navigate to={`/orders/${placed}`} replace />;
  return (
    <Page title="New order">
      <Form submit="Place order" onSubmit={place}>
        <div className="with-aside" onKeyDown={ignoreEnter}>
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
