import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import type { ListedDiscrepancyFragment as Discrepancy } from '../gql/graphql';
import { Field } from '../kit/fields';
import type { Column } from '../kit/Table';
import { t, term } from '../language';
import { useShop } from '../session/shop';

graphql(`
  fragment ListedDiscrepancy on Discrepancy {
    id
    kind
    amount
    createdAt
    resolvedAt
    resolution
  }
`);

const resolve = graphql(`
  mutation DiscrepancyResolve($id: ID!, $resolution: String) {
    discrepancyResolve(id: $id, resolution: $resolution) {
      id
    }
  }
`);

export function useDiscrepancyColumns(): Column<Discrepancy>[] {
  const { can, money, time } = useShop();
  return [
    { title: t('When'), cell: ({ createdAt }) => time(createdAt) },
    { title: t('What happened'), cell: ({ kind }) => term('discrepancy', kind) },
    { title: t('Amount'), kind: 'number', cell: ({ amount }) => typeof amount === 'number' && money(amount) },
    {
      title: t('Outcome'),
      cell: ({ id, kind, resolvedAt, resolution }) =>
        resolvedAt ? (
          <>
            {t('Resolved')} <small className="below">{resolution}</small>
          </>
        ) : can('ADMIN') ? (
          <FormButton
            label={t('Resolve')}
            title={t('Resolve this discrepancy')}
            mutation={resolve}
            onSubmit={(form, send) => send({ id, resolution: form.optional('resolution') })}
          >
            <p>{term('discrepancy', kind)}</p>
            <Field label={t('What was done')} name="resolution" hint={t('This moves no money.')} />
          </FormButton>
        ) : (
          t('Waiting for an admin')
        ),
    },
  ];
}
