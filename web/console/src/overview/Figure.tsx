import { locale, t } from '../language';

const growth = new Intl.NumberFormat(locale, { style: 'percent', signDisplay: 'exceptZero' });

/** A number of this period, beside that of the period before. */
export function Figure({
  label,
  now,
  before,
  format,
}: {
  label: string;
  now: number;
  before: number;
  format: (value: number) => string;
}) {
  // A change to or from a negative figure has no percentage that means anything.
  const comparable = before > 0 && now >= 0;
  return (
    <div className="card figure" role="group" aria-label={label}>
      <small>{label}</small>
      <strong>{format(now)}</strong>
      <small>
        {comparable && <b className={now < before ? 'down' : 'up'}>{growth.format(now / before - 1)} </b>}
        {comparable
          ? t('from {figure}', { figure: format(before) })
          : t('{figure} in the period before', { figure: format(before) })}
      </small>
    </div>
  );
}
