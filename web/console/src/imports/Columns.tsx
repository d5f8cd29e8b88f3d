import { Select } from '../kit/fields';
import { Card } from '../kit/parts';
import { Table } from '../kit/Table';
import { hasTerm, t, term } from '../language';
import type { Conversion, FileColumn, Reading } from './conversion';

/** Differs from a column that is merely not read, and that may be pointed out. */
const ignored = '-';

/** Words a field. The parts of an order's two addresses, and a listing's three options, share their words. */
export function fieldName(name: string): string {
  if (hasTerm('column', name)) return term('column', name);
  const [, kind, part] = /^(shipping|billing)_(.+)$/.exec(name) ?? [];
  if (kind && part) return `${term('column', `${kind}_address`)}: ${term('column', `address_${part}`)}`;
  const [, number, what] = /^option(\d)_(name|value)$/.exec(name) ?? [];
  return number && what ? term('column', `option_${what}`, { number }) : name;
}

interface ColumnsProps {
  conversion: Conversion;
  map: Reading['map'];
  onChoose: (column: number, field: string) => void;
}

export function Columns({ conversion: { columns, fields }, map, onChoose }: ColumnsProps) {
  const titleOf = ({ title, number }: FileColumn) => title || t('Column {number}', { number });
  const important = columns.filter(({ resembles }) => resembles);
  const choices = fields.map((name): [string, string] => [name, fieldName(name)]);
  return (
    <Card title={t('Columns')}>
      {important.length > 0 && (
        <p role="status" className="notice warning">
          {t('These columns look important, and are not read: {titles}. Choose a field for each, or ignore it.', {
            titles: important.map(titleOf).join(', '),
          })}
        </p>
      )}
      <Table
        // A long export has many empty columns, which nobody needs to decide on.
        rows={columns.filter(({ sample, field }) => sample || field)}
        rowKey={({ number }) => String(number)}
        empty={t('The file has no rows.')}
        columns={[
          { title: t('Column'), cell: titleOf },
          { title: t('Example'), cell: ({ sample }) => sample },
          {
            title: t('Read as'),
            cell: (column) => {
              const chosen = map[column.number];
              return (
                <Select
                  label={t('Read {title} as', { title: titleOf(column) })}
                  unseenLabel
                  hint={column.resembles && t('This may be: {field}', { field: fieldName(column.resembles) })}
                  value={
                    chosen === '' || (!chosen && !column.field && !column.resembles)
                      ? ignored
                      : (chosen ?? column.field)
                  }
                  options={[
                    ...(column.resembles ? [['', t('Not read')] as const] : []),
                    [ignored, t('Ignore')],
                    ...choices,
                  ]}
                  onChange={({ target: { value } }) => onChoose(column.number, value === ignored ? '' : value)}
                />
              );
            },
          },
        ]}
      />
    </Card>
  );
}
