import { isValidElement, type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';

import { t } from '../language';
import { Field } from './fields';
import { Why } from './states';
import { isRepeatClick, useWork } from './work';

interface DialogProps {
  title: string;
  /** Without this, Escape does not close it. */
  onClose?: () => void;
  children: ReactNode;
}

export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return createPortal(
    <dialog
      ref={dialog}
      className="stack"
      aria-labelledby={id}
      onClose={({ target, currentTarget }) => {
        if (target !== currentTarget) return; // a dialog inside this one
        if (onClose) onClose();
        else currentTarget.showModal();
      }}
    >
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>,
    document.body,
  );
}

export function CloseButton({ label = t('Close'), onClose }: { label?: string; onClose: () => void }) {
  return (
    <div className="actions end">
      <button
        type="button"
        onClick={(event) => {
          if (!isRepeatClick(event)) onClose();
        }}
      >
        {label}
      </button>
    </div>
  );
}

export interface DialogButtonProps {
  label: string;
  title?: string;
  look?: 'primary' | 'danger' | 'quiet';
  /** False hides the button. A dialog that is open stays, to show how its request ends. */
  offered?: boolean;
  /** An element that is given to `finish`, such as a secret, takes the content's place. Otherwise the dialog closes. */
  children: (finish: (outcome?: unknown) => void) => ReactNode;
}

export function DialogButton({ label, title = label, look, offered = true, children }: DialogButtonProps) {
  const [state, setState] = useState<'closed' | 'open' | ReactElement>('closed');
  const finish = (outcome?: unknown) => setState(isValidElement(outcome) ? outcome : 'closed');
  return (
    <>
      {offered && (
        <button type="button" className={look} aria-haspopup="dialog" onClick={() => setState('open')}>
          {label}
        </button>
      )}
      {state !== 'closed' && (
        <Dialog title={title} onClose={state === 'open' ? finish : undefined}>
          {state === 'open' && !offered && (
            <p role="status" className="notice warning">
              {t('Something has changed since you opened this, and it is no longer needed or possible.')}
            </p>
          )}
          {state === 'open' ? (
            children(finish)
          ) : (
            <>
              {state}
              <CloseButton label={t('Done')} onClose={finish} />
            </>
          )}
        </Dialog>
      )}
    </>
  );
}

/** A button that acts at once, and opens a dialog only to say that it failed. */
export function ActionButton({ label, onAct }: { label: string; onAct: () => Promise<unknown> }) {
  const { busy, failure, run } = useWork();
  const [dismissed, setDismissed] = useState<unknown>();
  const dismiss = () => setDismissed(failure);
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
        <Dialog title={t('That did not work')} onClose={dismiss}>
          <p role="alert">
            <Why refusal={failure.refusal} />
          </p>
          <CloseButton onClose={dismiss} />
        </Dialog>
      )}
    </>
  );
}

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return <ActionButton label={copied === text ? t('Copied') : label} onAct={copy} />;
}

/** Something that the server shows only once. */
export function ShownOnce({ label, value, children }: { label: string; value: string; children?: ReactNode }) {
  return (
    <>
      {children}
      <Field
        label={label}
        value={value}
        readOnly
        autoFocus
        className="code"
        hint={t('Copy it now. It is not shown again.')}
        onFocus={({ target }) => target.select()}
      />
      <div className="actions">
        <CopyButton label={t('Copy')} text={value} />
      </div>
    </>
  );
}
