import { isRepeatClick } from '../kit/work';
import { t } from '../language';

/** The next row takes this one's place under the pointer, so a double click must not remove that too. */
export function RemoveButton({ name, onRemove }: { name: string; onRemove: () => void }) {
  return (
    <button
      type="button"
      aria-label={t('Remove {name}', { name })}
      onClick={(event) => {
        if (!isRepeatClick(event)) onRemove();
      }}
    >
      {t('Remove')}
    </button>
  );
}

interface MoveProps<Row> {
  name: string;
  row: Row;
  rows: Row[];
  onRows: (rows: Row[]) => void;
}

/** At an end of the list a button only looks disabled, so that it keeps the focus. */
export function MoveButtons<Row>({ name, row, rows, onRows }: MoveProps<Row>) {
  const place = rows.indexOf(row);
  const button = (to: number, label: string, arrow: string) => (
    <button
      type="button"
      aria-label={label}
      aria-disabled={!(to in rows)}
      onClick={() => {
        if (to in rows) onRows(rows.toSpliced(place, 1).toSpliced(to, 0, row));
      }}
    >
      {arrow}
    </button>
  );
  return (
    <>
      {button(place - 1, t('Move {name} up', { name }), '↑')}
      {button(place + 1, t('Move {name} down', { name }), '↓')}
    </>
  );
}
