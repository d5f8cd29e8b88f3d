import { EditButton } from '../attempts/EditButton';
import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { ShipmentUpdateInput } from '../gql/graphql';
import { BarcodeField } from '../kit/BarcodeField';
import { found } from '../kit/failure';
import { Field } from '../kit/fields';
import { Card } from '../kit/parts';
import { byID, Table } from '../kit/Table';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';
import { type Order, toSend } from './order';
import { PrintButton } from './PrintButton';
import { Meanwhile, UnitFields, UnitList, unitsOf } from './Units';

const create = graphql(`
  mutation ShipmentCreate($input: ShipmentInput!) {
    shipmentCreate(input: $input) {
      id
    }
  }
`);
const update = graphql(`
  mutation ShipmentUpdate($id: ID!, $input: ShipmentUpdateInput!) {
    shipmentUpdate(id: $id, input: $input) {
      id
    }
  }
`);
const trackingQuery = graphql(`
  query ShipmentTracking($id: ID!) {
    shipment(id: $id) {
      carrier
      trackingNumber
    }
  }
`);

const trackingOf = (form: Values) => ({
  carrier: form.optional('carrier'),
  trackingNumber: form.optional('trackingNumber'),
});

function TrackingFields({ carrier, trackingNumber }: ShipmentUpdateInput) {
  return (
    <div className="fields">
      <Field label={t('Carrier')} name="carrier" defaultValue={carrier ?? ''} />
      <BarcodeField label={t('Tracking number')} name="trackingNumber" defaultValue={trackingNumber ?? ''} />
    </div>
  );
}

export function ShipButton({ order }: { order: Order }) {
  return (
    <FormButton
      label={t('Ship')}
      look="primary"
      offered={order.readyToShip}
      mutation={create}
      onSubmit={async (form, send) => send({ input: { orderId: order.id, lines: unitsOf(form), ...trackingOf(form) } })}
    >
      <Meanwhile recorded={order.shipments}>
        {t('A colleague has just recorded a shipment. Check that it is not this one.')}
      </Meanwhile>
      <TrackingFields carrier={order.shipments.at(-1)?.carrier} />
      <UnitFields order={order} most={toSend} start={toSend} />
    </FormButton>
  );
}

export function Shipments({ order }: { order: Order }) {
  const { ask, time } = useShop();
  if (order.shipments.length === 0) return null;
  return (
    <Card title={t('Shipments')}>
      <Table
        rows={order.shipments}
        rowKey={byID}
        empty=""
        columns={[
          { title: t('Sent'), cell: ({ createdAt }) => time(createdAt) },
          { title: t('Items'), cell: ({ lines }) => <UnitList order={order} lines={lines} /> },
          {
            title: t('Tracking'),
            cell: ({ carrier, trackingNumber }) =>
              (carrier ?? trackingNumber) && (
                <>
                  {trackingNumber} <small className="below">{carrier}</small>
                </>
              ),
          },
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: ({ id }) => (
              <>
                <EditButton
                  label={t('Correct')}
                  title={t('Correct this shipment')}
                  mutation={update}
                  load={async () => found((await ask(trackingQuery, { id })).shipment)}
                  read={trackingOf}
                  variables={(input) => ({ id, input })}
                >
                  {(start) => <TrackingFields {...start} />}
                </EditButton>
                <PrintButton
                  label={t('Print packing slip')}
                  file="packing-slip.html"
                  parameters={{ orderId: order.id, shipmentId: id }}
                />
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}
