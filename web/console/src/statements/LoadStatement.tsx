import { useState } from 'react';

import { type Send, SendForm } from '../attempts/senders';
import { graphql } from '../gql';
import type {
  DateOrder,
  DecimalMark,
  ImportProblem,
  StatementLoadMutation,
  StatementLoadMutationVariables,
} from '../gql/graphql';
import { DateOrderSelect, DecimalMarkSelect, FileFields, readText } from '../imports/file';
import { Problems } from '../imports/Problems';
import { useData } from '../kit/data';
import { Failure, mistake } from '../kit/failure';
import { Field, Select } from '../kit/fields';
import { NumberField } from '../kit/NumberField';
import { Card, Page } from '../kit/parts';
import { Await } from '../kit/states';
import type { Values } from '../kit/values';
import { t } from '../language';
import { sourceName, sourcesQuery, useAddStatement } from './statement';
import { useUpload } from './upload';

const loadStatement = graphql(`
  mutation StatementLoad($input: StatementLoadInput!) {
    statement: statementLoad(input: $input) {
      id
      createdAt
    }
  }
`);

/** A gateway's name has no capitals, so this is none. */
const bank = 'BANK';

export function LoadStatement() {
  const add = useAddStatement();
  const { upload, progress, forget } = useUpload();
  const [file, setFile] = useState<File>();
  const [problems, setProblems] = useState<ImportProblem[]>([]);
  /** Those of every try with this file, so that a field stays once its answer has settled a problem. */
  const [reasons, setReasons] = useState<ImportProblem['reason'][]>([]);
  const choose = (chosen: File | undefined) => {
    setFile(chosen);
    setProblems([]);
    setReasons([]);
  };

  const load = async (form: Values, send: Send<StatementLoadMutation, StatementLoadMutationVariables>) => {
    if (!file) throw mistake(t('Choose a file.'), 'file');
    setProblems([]);
    const content = await upload(await readText(file, form.text('encoding')));
    const input = { ...settingsIn(form), ...content, name: file.name };
    try {
      await add(() => send({ input }, file.name));
    } catch (error) {
      const { code, problems: found } = error instanceof Failure ? error.refusal : {};
      if (code === 'NOT_FOUND') {
        forget();
        throw mistake(t('The server no longer has all of the file. Send it again.'));
      }
      if (!found) throw error;
      setProblems(found);
      setReasons([...reasons, ...found.map(({ reason }) => reason)]);
    }
  };

  return (
    <Page title={t('Load a statement')}>
      <Card title={t('File')}>
        <p>
          {t(
            'Choose the CSV file as the bank or the gateway gives it. A file of your own needs the columns date and amount, and may have reference, description and fee.',
          )}
        </p>
        <Await query={useData(sourcesQuery, {})}>
          {({ statementSources }) => (
            <SendForm mutation={loadStatement} submit={t('Load and compare')} onSubmit={load}>
              <div className="fields">
                <SourceSelect gateways={statementSources.map(({ gateway }) => gateway)} />
                <FileFields onFile={choose} />
              </div>
              <div className="fields">
                <Field
                  label={t('First day')}
                  name="from"
                  type="date"
                  hint={t('Only if it starts before its first line.')}
                />
                <Field label={t('Last day')} name="to" type="date" hint={t('Only if it ends after its last line.')} />
              </div>
              <Questions reasons={reasons} />
              {progress !== undefined && <progress aria-label={t('Sent so far')} value={progress} />}
            </SendForm>
          )}
        </Await>
      </Card>
      {problems.length > 0 && (
        <Problems problems={problems} advice={t('Nothing was loaded. Settle these, and load the file again.')} />
      )}
    </Page>
  );
}

/** It starts empty if there is a choice, because a wrong one books fees in the wrong place. */
function SourceSelect({ gateways }: { gateways: string[] }) {
  return (
    <>
      <Select
        label={t('Source')}
        name="gateway"
        required
        hint={t('The statement of a bank is compared with money that was recorded by hand.')}
        options={[
          ...(gateways.length > 0 ? [['', t('Choose…')] as const] : []),
          [bank, sourceName()],
          ...gateways.map((gateway) => [gateway, sourceName(gateway)] as const),
        ]}
      />
      <Field
        label={t('Bank account')}
        name="bank"
        hint={t('Only for a bank, if you have several accounts. Use the same name each time, such as BCA.')}
      />
    </>
  );
}

/** The fields that settle what a file leaves open. Each shows only once a problem has asked for it. */
function Questions({ reasons }: { reasons: ImportProblem['reason'][] }) {
  const [mark, order, year] = [['AMBIGUOUS_NUMBER', 'MIXED_DECIMAL_MARKS'], ['AMBIGUOUS_DATE'], ['YEAR_MISSING']].map(
    (asking) => asking.some((reason) => reasons.includes(reason)),
  );
  if (!mark && !order && !year) return null;
  return (
    <div className="fields">
      {mark && <DecimalMarkSelect />}
      {order && <DateOrderSelect />}
      {year && <NumberField label={t('Year')} name="year" unit="count" least={1970} most={2099} nullable />}
    </div>
  );
}

function settingsIn(form: Values) {
  const source = form.text('gateway');
  return {
    gateway: source === bank ? null : source,
    bank: source === bank ? form.optional('bank') : null,
    from: form.optional('from'),
    to: form.optional('to'),
    decimalMark: form.optional('decimalMark') as DecimalMark | null,
    dateOrder: form.optional('dateOrder') as DateOrder | null,
    year: form.optionalNumber('year'),
  };
}
