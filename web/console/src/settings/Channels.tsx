import { EditButton } from '../attempts/EditButton';
import { graphql } from '../gql';
import type { ChannelsQuery, PaymentChannelInput } from '../gql/graphql';
import { useData } from '../kit/data';
import { found } from '../kit/failure';
import { Check, Field } from '../kit/fields';
import { capitalised, channelName, percent } from '../kit/formats';
import { NumberField } from '../kit/NumberField';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import type { Values } from '../kit/values';
import { t, term } from '../language';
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
    [flatFee > 0 && money(flatFee), feeBasisPoints > 0 && percent(feeBasisPoints)].filter(Boolean).join(' + ') ||
    t('None');
  return (
    <Card title={t('Payment channels')}>
      <Await query={useData(channelsQuery, {})}>
        {({ paymentChannels }) => (
          <Table
            rows={paymentChannels}
            rowKey={({ code }) => code}
            empty={t("No gateway on this server takes the shop's currency.")}
            columns={[
              {
                title: t('Channel'),
                cell: ({ code }) => (
                  <>
                    {channelName(code)} <small className="below code">{code}</small>
                  </>
                ),
              },
              { title: t('Status'), cell: ({ active }) => <Badge status={active ? 'ACTIVE' : 'OFF'} /> },
              { title: t('Fee for the payer'), cell: fee },
              can('OWNER') && {
                title: t('Actions'),
                kind: 'buttons',
                cell: (channel) => <Configure channel={channel} />,
              },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}

type Settings = Pick<Channel, 'active' | 'flatFee' | 'feeBasisPoints'> & Pick<PaymentChannelInput, 'credentials'>;

function Configure({ channel }: { channel: Channel }) {
  const { ask, money } = useShop();
  const { code, credentialNames, hasCredentials, callbackUrl } = channel;
  const load = async (): Promise<Settings> =>
    found((await ask(channelsQuery, {})).paymentChannels.find((each) => each.code === code));
  const read = (form: Values): Settings => {
    const credentials = credentialNames
      .map((name) => ({ name, value: form.text(`credential ${name}`) }))
      .filter(({ value }) => value);
    return {
      active: form.checked('active'),
      flatFee: form.number('flatFee'),
      feeBasisPoints: form.number('feeBasisPoints'),
      credentials: credentials.length > 0 ? credentials : null,
    };
  };
  return (
    <EditButton
      label={t('Configure')}
      title={channelName(code)}
      {...{ load, read }}
      mutation={configure}
      // The server takes a missing `active` for true.
      variables={(changes, { active }) => ({ input: { code, active, ...changes } })}
    >
      {({ active, flatFee, feeBasisPoints }) => (
        <>
          <Check label={t('Take payments through it')} name="active" defaultChecked={active} />
          <small>
            {t('It takes from {least} to {most}.', { least: money(channel.minimum), most: money(channel.maximum) })}
          </small>
          <NumberField label={t('Flat fee')} name="flatFee" unit="money" value={flatFee} />
          <NumberField label={t('Fee in percent')} name="feeBasisPoints" unit="percent" value={feeBasisPoints} />
          {credentialNames.map((name) => (
            <Field
              key={name}
              label={term('field', name)}
              name={`credential ${name}`}
              type="password"
              autoComplete="new-password"
              hint={
                hasCredentials
                  ? t('Leave it empty to keep the stored one.')
                  : t('Shared by every {gateway} channel.', { gateway: capitalised(channel.gateway) })
              }
            />
          ))}
          {callbackUrl && (
            <Field
              label={t('Callback URL')}
              value={callbackUrl}
              readOnly
              className="code"
              hint={t('Enter it in the dashboard of the gateway.')}
            />
          )}
        </>
      )}
    </EditButton>
  );
}
