import { useParams } from 'react-router';

import { EditButton } from '../attempts/EditButton';
import { History } from '../audit/History';
import { graphql } from '../gql';
import type { CustomerInput } from '../gql/graphql';
import { useData } from '../kit/data';
import { found } from '../kit/failure';
import { MetadataCard, MetadataField, metadataIn } from '../kit/metadata';
import { Card, Facts, Page } from '../kit/parts';
import { PostalView } from '../kit/postal';
import { Await, Empty } from '../kit/states';
import { t } from '../language';
import { OrderList } from '../orders/OrderList';
import { useShop } from '../session/shop';
import { CustomerFields, customerOf } from './CustomerFields';
import { MergeButton } from './MergeButton';
import { PersonalData } from './PersonalData';

const customerQuery = graphql(`
  query Customer($id: ID!) {
    customer(id: $id) {
      name
      email
      phone
      externalId
      metadata
      createdAt
      erasedAt
      address {
        ...Postal
      }
    }
  }
`);
const updateCustomer = graphql(`
  mutation CustomerUpdate($id: ID!, $input: CustomerUpdateInput!) {
    customerUpdate(id: $id, input: $input) {
      id
    }
  }
`);

export function CustomerPage() {
  const { id = '' } = useParams();
  const { ask, can, time } = useShop();
  return (
    <Await query={useData(customerQuery, { id })}>
      {({ customer }) =>
        customer ? (
          <Page
            title={customer.erasedAt ? t('Erased customer') : customer.name}
            actions={
              !customer.erasedAt && (
                <>
                  {can('ADMIN') && <MergeButton customer={{ id, ...customer }} />}
                  <EditButton
                    title={t('Edit this customer')}
                    load={async (): Promise<CustomerInput> => found((await ask(customerQuery, { id })).customer)}
                    read={(form) => ({ ...customerOf(form), metadata: metadataIn(form) })}
                    mutation={updateCustomer}
                    variables={(input) => ({ id, input })}
                  >
                    {(start) => (
                      <>
                        <CustomerFields customer={start} />
                        <MetadataField start={start.metadata} />
                      </>
                    )}
                  </EditButton>
                </>
              )
            }
          >
            <div className="with-aside aside-first">
              <div className="stack">
                <Card title={t('Orders')}>
                  <OrderList filter={{ customerId: id }} empty={t('They have placed no order.')} />
                </Card>
                <History entityId={id} />
              </div>
              <div className="stack">
                <Card title={t('Details')}>
                  <Facts
                    facts={{
                      [t('E-mail')]: customer.email,
                      [t('Phone')]: customer.phone,
                      [t('External id')]: customer.externalId && <code>{customer.externalId}</code>,
                      [t('Added')]: time(customer.createdAt),
                      [t('Erased')]: customer.erasedAt && time(customer.erasedAt),
                    }}
                  />
                </Card>
                {customer.address && (
                  <Card title={t('Address')}>
                    <PostalView address={customer.address} />
                  </Card>
                )}
                <MetadataCard metadata={customer.metadata} />
                {can('ADMIN') && <PersonalData id={id} erased={Boolean(customer.erasedAt)} />}
              </div>
            </div>
          </Page>
        ) : (
          <Empty>{t('This shop has no such customer.')}</Empty>
        )
      }
    </Await>
  );
}
