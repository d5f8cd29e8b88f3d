import type { ImportNote } from '../gql/graphql';
import { count } from '../kit/formats';
import { Card } from '../kit/parts';
import { Why } from '../kit/states';
import { Table } from '../kit/Table';
import { t } from '../language';
import { keyOfNote } from './check';
import { fieldName } from './Columns';

export function Notes({ notes }: { notes: ImportNote[] }) {
  return (
    <Card title={t('Good to know')}>
      <Table
        rows={notes}
        rowKey={keyOfNote}
        empty=""
        columns={[
          { title: t('First on line'), cell: ({ first }) => first.line },
          { title: t('Column'), cell: ({ first }) => first.column && fieldName(first.column) },
          {
            title: t('What happens'),
            cell: ({ first, leftOut }) => (
              <>
                {leftOut && `${t('This cell is left out.')} `}
                <Why refusal={first} />
              </>
            ),
          },
          { title: t('Cases'), kind: 'number', cell: (note) => count(note.count) },
        ]}
      />
    </Card>
  );
}
