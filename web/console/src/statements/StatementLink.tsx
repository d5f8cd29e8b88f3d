import { Link } from 'react-router';

import { graphql } from '../gql';
import { useData } from '../kit/data';
import { dayName } from '../kit/formats';
import { Remarks } from '../kit/parts';
import { t } from '../language';
import { sourceOf, statementPath } from './statement';

const summaryQuery = graphql(`
  query StatementName($id: ID!) {
    statement(id: $id) {
      ...StatementSummary
    }
  }
`);

export function StatementLink({ id }: { id: string }) {
  const statement = useData(summaryQuery, { id }).data?.statement;
  return (
    <Remarks
      on={<Link to={statementPath(id)}>{t('Statement')}</Link>}
      remarks={statement ? [sourceOf(statement), `${dayName(statement.from)} – ${dayName(statement.to)}`] : []}
    />
  );
}
