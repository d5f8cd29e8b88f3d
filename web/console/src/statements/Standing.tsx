import { t, term } from '../language';
import { differencesIn, type Statement } from './statement';

/** Says how far a statement has come. Its paragraph stays in every status, so that a screen reader hears of the end. */
export function Standing({ statement }: { statement: Statement }) {
  const { tone = '', text } = standingOf(statement);
  return (
    <>
      <p role="status" className={`notice ${tone}`}>
        {text}
      </p>
      {statement.status === 'MATCHING' && <Progress statement={statement} />}
    </>
  );
}

function standingOf(statement: Statement): { tone?: string; text: string } {
  const { status, failureReason } = statement;
  if (status === 'MATCHING') return { text: t('The statement is being compared. You can leave this page meanwhile.') };
  if (status === 'VOIDED') return { text: t('This statement was taken back, and no longer counts.') };
  if (status === 'FAILED') {
    const kept = t('The statement is not whole. The lines and fees that came are kept.');
    return { tone: 'danger', text: `${kept} ${whyFailed(failureReason ?? '')}` };
  }
  const differences = differencesIn(statement);
  if (differences === 0) return { text: t('The statement agrees with what is recorded here.') };
  return {
    tone: 'warning',
    text: t('Differences to look at: {differences, number}. After recording what was missing, choose “Match again”.', {
      differences,
    }),
  };
}

function whyFailed(reason: string): string {
  const [, text] = /^the gateway refused: (.*)$/s.exec(reason) ?? [];
  return text ? term('reason', 'GATEWAY_SAID', { text }) : term('stored', reason);
}

/** Only the first pass through a file has a known length. */
function Progress({ statement }: { statement: Statement }) {
  const { lineCount, matchedAt, matched, differing, onlyInStatement, transfers } = statement;
  const share = lineCount && !matchedAt ? (matched + differing + onlyInStatement + transfers) / lineCount : undefined;
  return <progress aria-label={t('Compared so far')} value={share} />;
}
