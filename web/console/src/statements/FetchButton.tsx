import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { monthBefore } from '../kit/calendar';
import { useData } from '../kit/data';
import { Field, Select } from '../kit/fields';
import { t } from '../language';
import { useShop } from '../session/shop';
import { sourceName, sourcesQuery, type Statement, useAddStatement } from './statement';

const fetchStatement = graphql(`
  mutation StatementFetch($gateway: String!, $from: Date!, $to: Date!) {
    statement: statementFetch(gateway: $gateway, from: $from, to: $to) {
      id
      createdAt
    }
  }
`);

/** It shows only if a gateway can be asked. `again` is a statement whose gateway and days it starts from. */
export function FetchButton({ again }: { again?: Statement }) {
  const { today } = useShop();
  const add = useAddStatement();
  const sources = useData(sourcesQuery, {}).data?.statementSources.filter(({ fetchable }) => fetchable) ?? [];
  const { from, to } = again ?? monthBefore(today());
  return (
    <FormButton
      label={again ? t('Fetch again') : t('Fetch from a gateway')}
      submit={t('Fetch')}
      offered={sources.length > 0}
      mutation={fetchStatement}
      onSubmit={(form, send) =>
        add(() => send({ gateway: form.text('gateway'), from: form.text('from'), to: form.text('to') }))
      }
    >
      <Select
        label={t('Source')}
        name="gateway"
        defaultValue={again?.gateway ?? undefined}
        options={sources.map(({ gateway }) => [gateway, sourceName(gateway)])}
      />
      <div className="fields">
        <Field label={t('First day')} name="from" type="date" defaultValue={from} required />
        <Field label={t('Last day')} name="to" type="date" defaultValue={to} required />
      </div>
    </FormButton>
  );
}
