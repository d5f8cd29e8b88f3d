// The only ways to send a mutation that changes the shop.
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { type AnyVariables, stringifyDocument, type TypedDocumentNode } from 'urql';

import { ActionButton, CloseButton, DialogButton, type DialogButtonProps } from '../kit/Dialog';
import type { DraftMark } from '../kit/draft';
import { Failure, mistake } from '../kit/failure';
import { Form, type FormProps } from '../kit/Form';
import type { Values } from '../kit/values';
import { useShop } from '../session/shop';
import { Notices, useShownAttempts, verdicts } from './Notices';

/** Ends when the outcome is known, however long that takes. `part` tells several sendings of one form apart. */
export type Send<Data, Variables> = (variables: Variables, part?: string) => Promise<Data>;

export interface Sends<Data, Variables> {
  mutation: TypedDocumentNode<Data, Variables>;
}

/** Ends a sender's work when a notice has taken over. */
class Noticed extends Error {}

function unlessNoticed(error: unknown): void {
  if (!(error instanceof Noticed)) throw error;
}

function useSender<Data, Variables extends AnyVariables>(mutation: TypedDocumentNode<Data, Variables>, label: string) {
  const { attempts, refresh } = useShop();
  const { pathname, search } = useLocation();
  const [life] = useState(() => new AbortController());
  useEffect(() => () => life.abort(), [life]);
  const [definition] = mutation.definitions;
  const kind = definition && 'name' in definition ? (definition.name?.value ?? '') : '';

  const sendFor =
    (form?: Values, draft?: DraftMark): Send<Data, Variables> =>
    async (variables, part) => {
      // The form was closed while it was still checking its data.
      if (life.signal.aborted) throw new Noticed();
      const about = [label, document.querySelector('h1')?.textContent, part, form?.summary].filter(Boolean).join(' · ');
      const body = JSON.stringify({ query: stringifyDocument(mutation), variables });
      const attempt = { key: crypto.randomUUID(), at: Date.now(), kind, about, path: pathname + search, body, draft };
      const outcome = await attempts.run(attempt, life.signal, !form?.holdsPassword);
      refresh();
      if (attempts.list.some(({ key }) => key === attempt.key)) throw new Noticed();
      if (outcome.end === 'done' && outcome.data) return outcome.data as Data;
      throw outcome.end === 'refused' ? new Failure(outcome.refusal) : mistake(verdicts[outcome.end]);
    };
  return { sendFor, earlier: useShownAttempts(kind), isGone: () => life.signal.aborted };
}

export interface SendFormProps<Data, Variables>
  extends Sends<Data, Variables>, Omit<FormProps, 'onSubmit' | 'obstacle'> {
  /** Names the form in a notice. */
  title?: string;
  /** It is discarded when the mutation is known to be done. */
  draft?: DraftMark;
  onSubmit: (form: Values, send: Send<NoInfer<Data>, NoInfer<Variables>>) => Promise<unknown>;
  /** Gets what onSubmit returned. */
  onEnd?: (outcome: unknown) => void;
}

/** A form for one mutation. It cannot be sent while an earlier attempt at that mutation waits to be settled and seen. */
export function SendForm<Data, Variables extends AnyVariables>(props: SendFormProps<Data, Variables>) {
  const { mutation, title, draft, onSubmit, onEnd, ...form } = props;
  const { sendFor, earlier, isGone } = useSender(mutation, title ?? form.submit);
  return (
    <Form
      {...form}
      obstacle={earlier.length > 0 && <Notices shown={earlier} />}
      onSubmit={async (values) => {
        const outcome = await onSubmit(values, sendFor(values, draft)).catch(unlessNoticed);
        if (!isGone()) onEnd?.(outcome);
      }}
    />
  );
}

interface FormButtonProps<Data, Variables>
  extends Omit<DialogButtonProps, 'children'>, Pick<SendFormProps<Data, Variables>, 'mutation' | 'onSubmit'> {
  submit?: string;
  children?: ReactNode;
}

/** A button that opens a SendForm. An element that onSubmit returns, such as a secret, is shown in its place. */
export function FormButton<Data, Variables extends AnyVariables>(props: FormButtonProps<Data, Variables>) {
  const { mutation, onSubmit, children, submit = props.label, ...button } = props;
  return (
    <DialogButton {...button}>
      {(finish) => (
        <SendForm
          {...{ mutation, onSubmit, submit, children }}
          title={button.title ?? button.label}
          danger={button.look === 'danger'}
          onEnd={finish}
          onCancel={finish}
        />
      )}
    </DialogButton>
  );
}

interface SendButtonProps<Data, Variables> extends Sends<Data, Variables> {
  label: string;
  variables: NoInfer<Variables>;
  onDone?: () => void;
}

/** A button that sends at once. While an earlier attempt at its mutation waits, it shows that instead. */
export function SendButton<Data, Variables extends AnyVariables>(props: SendButtonProps<Data, Variables>) {
  const { label, mutation, variables, onDone } = props;
  const { sendFor, earlier } = useSender(mutation, label);
  const [sending, setSending] = useState(false);
  const act = async () => {
    setSending(true);
    await sendFor()(variables)
      .then(onDone, unlessNoticed)
      .finally(() => setSending(false));
  };
  if (earlier.length === 0 || sending) return <ActionButton label={label} onAct={act} />;
  return (
    <DialogButton label={label}>
      {(finish) => (
        <>
          <Notices shown={earlier} />
          <CloseButton onClose={finish} />
        </>
      )}
    </DialogButton>
  );
}
