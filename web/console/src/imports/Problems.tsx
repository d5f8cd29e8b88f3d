import { useEffect, useRef } from 'react';

import type { ImportProblem } from '../gql/graphql';
import { Card } from '../kit/parts';
import { Why } from '../kit/states';
import { Table } from '../kit/Table';
import { t } from '../language';
import { maxProblems } from './check';
import { fieldName } from './Columns';

export function Problems({ problems, advice }: { problems: ImportProblem[]; advice: string }) {
  // On a phone the form fills the screen, and this would appear below it unseen.
  const alert = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    alert.current?.scrollIntoView({ block: 'center' });
  }, []);
  return (
    <Card title={t('Problems')}>
      <p ref={alert} role="alert" className="notice danger">
        {advice} {problems.length === maxProblems && t('These are the first {count}.', { count: maxProblems })}
      </p>
      <Table
        rows={problems}
        rowKey={(problem) => JSON.stringify(problem)}
        empty=""
        columns={[
          { title: t('Line'), cell: ({ line }) => line },
          { title: t('Column'), cell: ({ column }) => column && fieldName(column) },
          { title: t('Problem'), cell: (problem) => <Why refusal={problem} /> },
        ]}
      />
    </Card>
  );
}
