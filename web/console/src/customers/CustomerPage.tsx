import { useParams } from 'react-router';

import { History } from '../audit/History';
import { graphql } from '../gql';
import { useData } from '../kit/data';
import { DialogButton } from '../kit/Dialog';
import { useMutate } from '../kit/mutate';
import { Card, Facts, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { OrderList } from '../orders/OrderList';
import { useShop } from '../session/shop';
import { CustomerFields, customerOf } from './CustomerFields';

const customerQuery = graphql(`
  query Customer($id: ID!) {
    customer(id: $id) {
      name
      email
      phone
      createdAt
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
  const { time } = useShop();
  const mutate = useMutate();
  return (
    <Await query={useData(customerQuery, { id })}>
      {({ customer }) =>
        customer ? (
          <Page
            title={customer.name}
            actions={
              <DialogButton
                label="Edit"
                title="Edit this customer"
                submit="Save"
                onSubmit={(form) => mutate(updateCustomer, { id, input: form.edited(customerOf(form)) })}
              >
                <CustomerFields customer={customer} />
              </DialogButton>
            }
          >
            <div className="with-aside">
              <div className="stack">
                <Card title="Orders">
                  <OrderList filter={{ customerId: id }} empty="They have placed no order." />
                </Card>
                <History entityId={id} />
              </div>
              <Card title="Details">
                <Facts facts={{ 'E-mail': customer.email, Phone: customer.phone, Added: time(customer.createdAt) }} />
              </Card>
            </div>
          </Page>
        ) : (
          <Empty>This shop has no such customer.</Empty>
        )
      }
    </Await>
  );
}
