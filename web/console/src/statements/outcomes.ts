import type { StatementOutcome } from '../gql/graphql';
import { t } from '../language';

export interface Outcome {
  name: StatementOutcome;
  /** The statement's field that counts such lines. */
  counter: 'differing' | 'onlyInStatement' | 'onlyInLedger' | 'transfers' | 'matched';
  isDifference: boolean;
  title: string;
  meaning: string;
}

/** The differences come first. */
export const outcomes: Outcome[] = [
  {
    name: 'DIFFERS',
    counter: 'differing',
    isDifference: true,
    title: t('Another amount'),
    meaning: t(
      'These are recorded here with another amount, or are in another currency. Find out which side is right. Their fees are not booked.',
    ),
  },
  {
    name: 'ONLY_IN_STATEMENT',
    counter: 'onlyInStatement',
    isDifference: true,
    title: t('Only in the statement'),
    meaning: t(
      'This money moved, but is not recorded here. If it was for an order, record it there with the reference of its line, and match again. Its fees are not booked.',
    ),
  },
  {
    name: 'ONLY_IN_LEDGER',
    counter: 'onlyInLedger',
    isDifference: true,
    title: t('Not in the statement'),
    meaning: t(
      'These are recorded here on the days of the statement, but no statement shows them. Check that the money really moved. It may have been cash, or be in the next statement.',
    ),
  },
  {
    name: 'TRANSFER',
    counter: 'transfers',
    isDifference: false,
    title: t('Own transfers'),
    meaning: t(
      'This money moved between your own accounts, as when a gateway pays out to your bank. Load the statement of the bank to see that it arrived.',
    ),
  },
  {
    name: 'MATCHED',
    counter: 'matched',
    isDifference: false,
    title: t('Matched'),
    meaning: t('These agree with what is recorded here, or are only a fee. Their fees are booked.'),
  },
];
