import { useState } from 'react';
import { useNavigate } from 'react-router';

import { type Send, SendForm } from '../attempts/senders';
import { graphql } from '../gql';
import type { OrderCreateMutation, OrderCreateMutationVariables } from '../gql/graphql';
import { useData } from '../kit/data';
import { useDraft } from '../kit/draft';
import { mistake } from '../kit/failure';
import { Card, Page } from '../kit/parts';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { BuyerPicker } from './BuyerPicker';
import { Charges, Note } from './Charges';
import { CashOnDelivery, MethodSelect, OrderAddress } from './Delivery';
import { type DraftProps, emptyDraft, inputOf, isReady } from './draft';
import { LinePicker } from './LinePicker';
import { Breakdown, checkLines, confirmPrices, PricedFields, Total } from './Pricing';
import { ProjectSelect } from './ProjectSelect';
import { useQuote } from './quote';

const createOrder = graphql(`
  mutation OrderCreate($input: OrderCreateInput!) {
    orderCreate(input: $input) {
      id
    }
  }
`);
const quoteQuery = graphql(`
  query OrderQuote($input: OrderCreateInput!) {
    quote: orderQuote(input: $input) {
      ...Priced
    }
  }
`);
const savedQuery = graphql(`
  query SavedAddress($id: ID, $known: Boolean!) {
    __typename
    customer(id: $id) @include(if: $known) {
      id
      address {
        ...Postal
      }
    }
  }
`);

export function NewOrder() {
  const { money } = useShop();
  const navigate = useNavigate();
  const { draft, change, mark } = useDraft('new-order', { ...emptyDraft, projectId: '' });
  const input = { ...inputOf(draft), projectId: draft.projectId || null };
  const pricing = useQuote(quoteQuery, isReady(draft) ? { input: { ...input, note: null } } : null);

  const place = async (form: Values, send: Send<OrderCreateMutation, OrderCreateMutationVariables>) => {
    checkLines(form, draft);
    const { quote } = await pricing.askNow();
    if (!confirmPrices({ draft, change }, quote, pricing.data?.quote))
      throw mistake(t('A price has just changed. Check the total, and place the order again.'));
    const { orderCreate } = await send({ input }, money(quote.total));
    await navigate(`/orders/${orderCreate.id}`, { replace: true });
  };
  return (
    <Page
      title={t('New order')}
      actions={mark.revision && <button onClick={() => change(null)}>{t('Start over')}</button>}
    >
      <SendForm
        submit={t('Place order')}
        mutation={createOrder}
        draft={mark}
        beside={<Total pricing={pricing} />}
        onSubmit={place}
      >
        <PricedFields pricing={pricing} className="with-aside">
          <div className="stack">
            <Card title={t('Products')}>
              <LinePicker {...{ draft, change }} quote={pricing.data?.quote} />
            </Card>
            <Card title={t('Customer')}>
              <BuyerPicker buyer={draft.buyer} onBuyer={(buyer) => change({ buyer })} />
            </Card>
            <Delivery {...{ draft, change }} />
          </div>
          <Card title={t('Charges')}>
            <Charges {...{ draft, change }} />
            <ProjectSelect none={t('None')} value={draft.projectId} onValue={(projectId) => change({ projectId })} />
            <Note {...{ draft, change }} />
            <Breakdown pricing={pricing} />
          </Card>
        </PricedFields>
      </SendForm>
    </Page>
  );
}

/** A sale over the counter needs none of this, so it stays folded until it is asked for or has something to show. */
function Delivery(props: DraftProps) {
  const { buyer, shippingAddress, billingAddress, shippingMethodId, cashOnDelivery } = props.draft;
  const customer = useData(savedQuery, { id: buyer?.id, known: buyer !== null }).data?.customer;
  const saved = customer?.id === buyer?.id ? customer?.address : null;
  const [open, setOpen] = useState(false);
  if (!open && [saved, shippingAddress, billingAddress, shippingMethodId, cashOnDelivery].some(Boolean)) setOpen(true);
  const opener = (
    <button type="button" onClick={() => setOpen(true)}>
      {t('Add delivery details')}
    </button>
  );
  return (
    <Card title={t('Delivery')} actions={!open && opener}>
      {open && (
        <>
          <OrderAddress {...props} name="shippingAddress" saved={saved} />
          <MethodSelect {...props} />
          <CashOnDelivery {...props} />
          <OrderAddress {...props} name="billingAddress" saved={saved} />
        </>
      )}
    </Card>
  );
}
