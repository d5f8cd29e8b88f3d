import { useLocation, useParams } from 'react-router';

import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import { useData, usePolling } from '../kit/data';
import { count, periodName } from '../kit/formats';
import { Badge, Card, ExportButton, Facts, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import { FetchButton } from './FetchButton';
import { Lines } from './Lines';
import { outcomes } from './outcomes';
import { Standing } from './Standing';
import { differencesIn, loadedBefore, sourceOf, type Statement, titleOf, verdictOn } from './statement';

const statementQuery = graphql(`
  query Statement($id: ID!) {
    statement(id: $id) {
      ...StatementSummary
    }
  }
`);
const matchAgain = graphql(`
  mutation StatementMatch($id: ID!) {
    statementMatch(id: $id) {
      id
    }
  }
`);

const voidStatement = graphql(`
  mutation StatementVoid($id: ID!) {
    statementVoid(id: $id) {
      id
    }
  }
`);

export function StatementPage() {
  const { id = '' } = useParams();
  const query = useData(statementQuery, { id });
  usePolling(query, query.data?.statement?.status === 'MATCHING');
  return (
    <Await query={query}>
      {({ statement }) =>
        statement ? <Details statement={statement} /> : <Empty>{t('This shop has no such statement.')}</Empty>
      }
    </Await>
  );
}

function Details({ statement }: { statement: Statement }) {
  const { money, time } = useShop();
  const { id, status, matchedAt } = statement;
  return (
    <Page
      title={titleOf(statement)}
      beside={<Badge status={verdictOn(statement)} />}
      actions={<Actions statement={statement} />}
    >
      {useLocation().state === loadedBefore && (
        <p role="status" className="notice warning">
          {t('This statement was loaded before, on {time}. Nothing was added.', { time: time(statement.createdAt) })}
        </p>
      )}
      <Standing statement={statement} />
      <div className="columns">
        <Card title={t('Outcome')}>
          <Facts facts={Object.fromEntries(outcomes.map(({ title, counter }) => [title, count(statement[counter])]))} />
        </Card>
        <Card title={t('Details')}>
          <Facts
            facts={{
              [t('Source')]: sourceOf(statement),
              [t('Period')]: periodName(statement),
              [t('Added')]: time(statement.createdAt),
              [t('Last compared')]: matchedAt && time(matchedAt),
              [t('Fees booked')]: money(statement.feesBooked),
            }}
          />
          <small>{t('A fee that another statement has shown is not booked again.')}</small>
        </Card>
      </div>
      {status !== 'MATCHING' &&
        outcomes
          .filter(({ counter }) => statement[counter] > 0)
          .map((outcome) => <Lines key={outcome.name} statementId={id} outcome={outcome} />)}
    </Page>
  );
}

function Actions({ statement }: { statement: Statement }) {
  const { id, status } = statement;
  if (status === 'MATCHING' || status === 'VOIDED') return null;
  const outcome = outcomes.flatMap(({ name, isDifference }) => (isDifference ? name : [])).join();
  return (
    <>
      {status === 'FAILED' ? (
        <FetchButton again={statement} />
      ) : (
        <SendButton label={t('Match again')} mutation={matchAgain} variables={{ id }} />
      )}
      {differencesIn(statement) > 0 && (
        <ExportButton
          label={t('Export the differences')}
          file="statement-lines.csv"
          parameters={{ statementId: id, outcome }}
        />
      )}
      <ExportButton label={t('Export all lines')} file="statement-lines.csv" parameters={{ statementId: id }} />
      <FormButton label={t('Take back')} look="danger" mutation={voidStatement} onSubmit={(_, send) => send({ id })}>
        <p>
          {t(
            'Do this for a statement that was loaded by mistake. Its matches and fees are undone, unless another statement shows them too. You can load the file again afterwards.',
          )}
        </p>
      </FormButton>
    </>
  );
}
