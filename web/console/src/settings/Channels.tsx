import { graphql } from '../gql';
import type { ChannelsQuery } from '../gql/graphql';
import { useData } from '../kit/data';
import { DialogButton } from '../kit/Dialog';
import { MoneyField } from '../kit/fields';
import { Check, Field, type Values } from '../kit/Form';
import { channelName, words } from '../kit/formats';
import { useMutate } from '../kit/mutate';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { useShop } from '../session/shop';

const channelsQuery = graphql(`
  query Channels {
    paymentChannels {
      code
      gateway
      active
      flatFee
      feeBasisPoints
      minimum
      maximum
      credentialNames
      hasCredentials
      callbackUrl
    }
  }
`);
const configure = graphql(`
  mutation PaymentChannelConfigure($input: PaymentChannelInput!) {
    paymentChannelConfigure(input: $input) {
      code
    }
  }
`);

type Channel = ChannelsQuery['paymentChannels'][number];

export function Channels() {
  const { can, money } = useShop();
  const fee = ({ flatFee, feeBasisPoints }: Channel) =>
    [flatFee > 0 && money(flatFee), feeBasisPoints > 0 && `${feeBasisPoints / 100}%`].filter(Boolean).join(' + ') ||
    'None';
  return (
    <Card title="Payment channels">
      <Await query={useData(channelsQuery, {})}>
        {({ paymentChannels }) => (
          <Table
            rows={paymentChannels}
            rowKey={({ code }) => code}
            empty="No gateway on this server takes the shop's currency."
            columns={[
              {
                title: 'Channel',
                cell: ({ code }) => (
                  <>
                    {channelName(code)} <small className="below code">{code}</small>
                  </>
                ),
              },
              { title: 'Status', cell: ({ active }) => <Badge status={active ? 'ACTIVE' : 'OFF'} /> },
              { title: 'Fee for the payer', cell: fee },
              can('OWNER') && { title: 'Actions', kind: 'buttons', cell: (channel) => <Configure channel={channel} /> },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}

function Configure({ channel }: { channel: Channel }) {
  const { money, parseMoney } = useShop();
  const mutate = useMutate();
  const { code, credentialNames, hasCredentials, callbackUrl } = channel;
  const save = async (form: Values) => {
    const credentials = credentialNames
      .map((name) => ({ name, value: form.text(`credential ${name}`) }))
      .filter(({ value }) => value);
    const fees = {
      flatFee: parseMoney(form.text('flatFee'), 'flatFee'),
      feeBasisPoints: Math.round(Number(form.text('feeBasisPoints')) * 100),
    };
    await mutate(configure, {
      input: {
        code,
        active: form.checked('active'),
        ...fees,
        credentials: credentials.length > 0 ? credentials : null,
      },
    });
  };
  return (
    <DialogButton label="Configure" title={channelName(code)} submit="Save" onSubmit={save}>
      <Check label="Take payments through it" name="active" defaultChecked={channel.active} />
      <small>
        It takes from {money(channel.minimum)} to {money(channel.maximum)}.
      </small>
      <MoneyField label="Flat fee" name="flatFee" amount={channel.flatFee} />
      <Field
        label="Fee in percent"
        name="feeBasisPoints"
        type="number"
        min={0}
        max={100}
        step={0.01}
        defaultValue={channel.feeBasisPoints / 100}
      />
      {credentialNames.map((name) => (
        <Field
          key={name}
          label={words(name)}
          name={`credential ${name}`}
          type="password"
          autoComplete="new-password"
          hint={
            hasCredentials
              ? 'Leave it empty to keep the stored one.'
              : `Shared by every ${words(channel.gateway)} channel.`
          }
        />
      ))}
      {callbackUrl && (
        <Field
          label="Callback URL"
          value={callbackUrl}
          readOnly
          className="code"
          hint="Enter it in the gateway's dashboard."
        />
      )}
    </DialogButton>
  );
}
