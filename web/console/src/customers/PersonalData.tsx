import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { useData } from '../kit/data';
import { mistake } from '../kit/failure';
import { Check } from '../kit/fields';
import { Card, ExportButton } from '../kit/parts';
import { Await } from '../kit/states';
import { t } from '../language';

const eraseCustomer = graphql(`
  mutation CustomerErase($id: ID!) {
    customerErase(id: $id) {
      id
    }
  }
`);
const openOrdersQuery = graphql(`
  query OpenOrdersOfCustomer($id: ID!) {
    orders(filter: { customerId: $id, status: [PENDING, PAID] }) {
      totalCount
    }
  }
`);

/** What a customer may ask for: a copy of their data, or to be forgotten. */
export function PersonalData({ id, erased }: { id: string; erased: boolean }) {
  return (
    <Card title={t('Personal data')}>
      <div className="actions">
        <ExportButton file="customer.json" label={t('Export their data')} parameters={{ customerId: id }} />
        <FormButton
          label={erased ? t('Erase again') : t('Erase')}
          title={t('Erase this customer')}
          look="danger"
          mutation={eraseCustomer}
          onSubmit={async (form, send) => {
            if (!form.checked('understood')) throw mistake(t('Tick the box to go on.'));
            await send({ id });
          }}
        >
          <p>
            {t(
              'Their name, contact details, addresses and notes are erased here, on their orders and in the audit log. Amounts and lines stay, so the books do not change.',
            )}
          </p>
          <OpenOrders id={id} />
          <Check label={t('I understand that this cannot be undone')} name="understood" />
        </FormButton>
      </div>
    </Card>
  );
}

function OpenOrders({ id }: { id: string }) {
  return (
    <Await query={useData(openOrdersQuery, { id })}>
      {({ orders: { totalCount } }) =>
        totalCount > 0 && (
          <p className="notice danger">
            {t('Orders of theirs that are not finished: {count, number}. Those lose their address too.', {
              count: totalCount,
            })}
          </p>
        )
      }
    </Await>
  );
}
