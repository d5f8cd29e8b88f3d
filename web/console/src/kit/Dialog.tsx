import { isValidElement, type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from 'react';

import { isRepeatClick, useAttempt } from './attempt';
import { Field, Form, type Values } from './Form';

interface DialogProps {
  title: string;
  /** Keeps it open, since closing it would not stop its request. */
  busy?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, busy, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={({ target, currentTarget }) => {
        if (target !== currentTarget) return; // a dialog inside this one
        if (busy) currentTarget.showModal();
        else onClose();
      }}
    >
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

interface DialogButtonProps {
  label: string;
  title?: string;
  submit?: string;
  look?: 'primary' | 'danger' | 'quiet';
  /** False hides the button. A dialog that is open stays, to show how its request ends. */
  offered?: boolean;
  /** What it returns, such as a secret, is shown in place of the form. Otherwise the dialog closes. */
  onSubmit: (values: Values) => Promise<unknown>;
  children?: ReactNode;
}

/** A button that opens a form. */
export function DialogButton({
  label,
  title = label,
  submit = label,
  look,
  offered = true,
  onSubmit,
  children,
}: DialogButtonProps) {
  const [state, setState] = useState<'closed' | 'open' | ReactElement>('closed');
  const [busy, setBusy] = useState(false);
  const close = () => {
    setState('closed');
  };
  const send = async (values: Values) => {
    setBusy(true);
    const outcome = await onSubmit(values).finally(() => setBusy(false));
    setState(isValidElement(outcome) ? outcome : 'closed');
  };
  return (
    <>
      {offered && (
        <button
          type="button"
          className={look}
          onClick={() => {
            setState('open');
          }}
        >
          {label}
        </button>
      )}
      {state !== 'closed' && (
        <Dialog title={title} busy={busy} onClose={close}>
          {state === 'open' ? (
            <Form submit={submit} danger={look === 'danger'} onSubmit={send} onCancel={close}>
              {children}
            </Form>
          ) : (
            <div className="stack">
              {state}
              <div className="actions end">
                <button
                  className="primary"
                  onClick={(event) => {
                    if (!isRepeatClick(event)) close();
                  }}
                >
                  Done
                </button>
              </div>
            </div>
          )}
        </Dialog>
      )}
    </>
  );
}

/** A button that acts at once, and opens a dialog only to say that it failed. */
export function ActionButton({ label, onAct }: { label: string; onAct: () => Promise<unknown> }) {
  const { busy, failure, run } = useAttempt();
  const [dismissed, setDismissed] = useState<unknown>();
  const dismiss = () => {
    setDismissed(failure);
  };
  return (
    <>
      <button
        type="button"
        aria-disabled={busy}
        onClick={(event) => {
          if (!isRepeatClick(event)) run(onAct);
        }}
      >
        {label}
      </button>
      {failure && failure !== dismissed && (
        <Dialog title="That did not work" onClose={dismiss}>
          <p role="alert">{failure.message}</p>
          <div className="actions end">
            <button onClick={dismiss}>Close</button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Something that the server shows only once. */
export function ShownOnce({ label, value, children }: { label: string; value: string; children?: ReactNode }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    await navigator.clipboard.writeText(value);
    setCopied(true);
  };
  return (
    <>
      {children}
      <Field
        label={label}
        value={value}
        readOnly
        autoFocus
        className="code"
        hint="Copy it now. It is not shown again."
        onFocus={({ target }) => {
          target.select();
        }}
      />
      <div className="actions">
        <ActionButton label={copied ? 'Copied' : 'Copy'} onAct={copy} />
      </div>
    </>
  );
}
