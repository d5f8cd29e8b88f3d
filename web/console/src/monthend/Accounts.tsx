import { EditButton } from '../attempts/EditButton';
import { graphql } from '../gql';
import { useData } from '../kit/data';
import { found } from '../kit/failure';
import { Field } from '../kit/fields';
import { channelName } from '../kit/formats';
import { Card } from '../kit/parts';
import { Await } from '../kit/states';
import { Table } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { sourceName } from '../statements/statement';

const accountsQuery = graphql(`
  query JournalAccounts {
    journalAccounts {
      key
      code
      name
    }
  }
`);
const setAccount = graphql(`
  mutation JournalAccountSet($input: JournalAccountInput!) {
    journalAccountSet(input: $input) {
      key
    }
  }
`);

function purposeOf(key: string): string {
  const [kind, channel] = key.split(':');
  if (kind === 'SENT') return t('What {source} has sent to the bank', { source: sourceName(channel) });
  return channel ? t('Money through {channel}', { channel: channelName(channel) }) : term('account', key);
}

export function Accounts() {
  const { can } = useShop();
  return (
    <Card title={t('Account codes')}>
      <p>
        {t('The journal uses these codes and names. Make them those of your own books. Accounts may share a code.')}{' '}
        {!can('OWNER') && t('Only an owner can change them.')}
      </p>
      <Await query={useData(accountsQuery, {})}>
        {({ journalAccounts }) => (
          <Table
            rows={journalAccounts}
            rowKey={({ key }) => key}
            empty=""
            columns={[
              { title: t('Code'), cell: ({ code }) => <code>{code}</code> },
              { title: t('Name'), cell: ({ name }) => name },
              { title: t('Used for'), cell: ({ key }) => purposeOf(key) },
              can('OWNER') && { title: t('Actions'), kind: 'buttons', cell: ({ key }) => <Edit account={key} /> },
            ]}
          />
        )}
      </Await>
    </Card>
  );
}

function Edit({ account }: { account: string }) {
  const { ask } = useShop();
  const load = async () => {
    const { code, name } = found((await ask(accountsQuery, {})).journalAccounts.find(({ key }) => key === account));
    return { code, name };
  };
  return (
    <EditButton
      title={t('Edit this account')}
      load={load}
      read={(form) => ({ code: form.text('code'), name: form.text('name') })}
      mutation={setAccount}
      variables={(changes, { code }) => ({ input: { key: account, code, ...changes } })}
    >
      {({ code, name }) => (
        <>
          <p>{purposeOf(account)}</p>
          <Field label={t('Code')} name="code" defaultValue={code} required />
          <Field label={t('Name')} name="name" defaultValue={name} required />
        </>
      )}
    </EditButton>
  );
}
