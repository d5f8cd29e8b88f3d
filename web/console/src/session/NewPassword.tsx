import { mistake } from '../kit/failure';
import { Field } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';

/** Asks twice, because an installation may have no mail with which to recover from a slip. */
export function NewPassword({ name }: { name: string }) {
  const password = { type: 'password', autoComplete: 'new-password', required: true } as const;
  return (
    <>
      <Field label={t('New password')} name={name} hint={t('At least 8 characters.')} {...password} />
      <Field label={t('Repeat it')} name="repeated" {...password} />
    </>
  );
}

export function newPasswordOf(form: Values, name: string): string {
  if (form.raw(name) !== form.raw('repeated')) throw mistake(t('The two passwords differ.'), 'repeated');
  return form.raw(name);
}
