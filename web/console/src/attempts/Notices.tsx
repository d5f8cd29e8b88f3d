import { useCallback, useSyncExternalStore } from 'react';
import { Link } from 'react-router';

import { ShownOnce } from '../kit/Dialog';
import { Why } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import type { Attempt } from './Attempts';
import type { Outcome } from './outcome';

/** The attempts that a person should know of: all, or those of one mutation. */
export function useShownAttempts(kind?: string): Attempt[] {
  const { attempts } = useShop();
  const subscribe = useCallback(
    (listener: () => void) => {
      attempts.addEventListener('change', listener);
      return () => attempts.removeEventListener('change', listener);
    },
    [attempts],
  );
  const all = useSyncExternalStore(subscribe, () => attempts.list);
  return all.filter((attempt) => attempt.shown && attempt.kind === (kind ?? attempt.kind));
}

export const verdicts: Record<Outcome['end'] | 'unknown', string> = {
  unknown: t(
    'No answer has come, so it is not known whether this went through. Do not enter it again: the console keeps asking.',
  ),
  done: t('This went through. Do not enter it again.'),
  refused: t('This did not go through.'),
  'not done': t('This did not go through, and nothing was changed. You can send it again.'),
  'at gateway': t(
    'The payment gateway has not answered yet. Niaga keeps asking it, and the order will show the result. Do not enter it again.',
  ),
  'too old': t('No answer came, and it is now too late to ask. Check whether it is there before you enter it again.'),
};

export function Notices({ shown }: { shown: Attempt[] }) {
  const { attempts, time } = useShop();
  return shown.map(({ key, about, at, path, outcome, madeSecret }) => {
    const secret = attempts.secrets.get(key);
    const verdict =
      madeSecret && !secret
        ? t(
            'This went through, but its secret or link can no longer be shown. Unless you have copied it, make a new one.',
          )
        : verdicts[outcome?.end ?? 'unknown'];
    return (
      <div key={key} role="alert" className={`notice attempt stack ${outcome?.end === 'done' ? '' : 'warning'}`}>
        <p>
          <b>
            {verdict} {outcome?.end === 'refused' && <Why refusal={outcome.refusal} />}
          </b>
          <span className="below">
            {time(at)} · {about}
          </span>
        </p>
        {secret && <ShownOnce label={t('Secret')} value={secret} />}
        {outcome && (
          <div className="actions">
            <button type="button" onClick={() => attempts.dismiss(key)}>
              {t('Understood')}
            </button>
            {!secret && (
              <Link className="button" to={path} onClick={() => attempts.dismiss(key)}>
                {t('Open')}
              </Link>
            )}
          </div>
        )}
      </div>
    );
  });
}

/** For the top of every page. */
export function AllNotices() {
  return (
    <div className="stack notices">
      <Notices shown={useShownAttempts()} />
    </div>
  );
}
