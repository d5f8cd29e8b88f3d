import { Select } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';
import { useShop } from '../session/shop';

/** How long an old secret outlives a rotation, as the field `graceSeconds`. */
export function GraceSelect({ seconds }: { seconds: number }) {
  return (
    <Select
      label={t('The current secret stops')}
      name="graceSeconds"
      defaultValue={seconds}
      hint={t(
        'Choose “At once” if a secret has leaked: that also ends all earlier ones. Otherwise they keep the time that they were given.',
      )}
      options={[
        ['0', t('At once')],
        ['3600', t('In an hour')],
        ['86400', t('In a day')],
      ]}
    />
  );
}

export function graceOf(form: Values): number {
  return Number(form.text('graceSeconds'));
}

/** Shows a grace period while it runs. */
export function Grace({ until }: { until: string | null | undefined }) {
  const { time } = useShop();
  if (!until || Date.parse(until) < Date.now()) return null;
  return <small className="below">{t('An earlier secret works until {time}', { time: time(until) })}</small>;
}
