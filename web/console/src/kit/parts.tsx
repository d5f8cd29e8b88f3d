import { type ReactNode, useEffect } from 'react';

import { t, term } from '../language';
import { useShop } from '../session/shop';
import { ActionButton } from './Dialog';
import { Failure, readAnswer } from './failure';

export function Page({
  title,
  beside,
  actions,
  children,
}: {
  title: string;
  beside?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}) {
  const { name, testMode } = useShop().tenant;
  useEffect(() => {
    document.title = [testMode && t('Test shop'), title, name].filter(Boolean).join(' · ');
  }, [title, name, testMode]);
  return (
    <div className="stack">
      <header className="heading">
        <div className="actions">
          <h1>{title}</h1>
          {beside}
        </div>
        <div className="actions">{actions}</div>
      </header>
      {children}
    </div>
  );
}

export function Card({ title, actions, children }: { title?: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <section className="card stack" aria-label={title}>
      {title && (
        <header className="heading">
          <h2>{title}</h2>
          <div className="actions">{actions}</div>
        </header>
      )}
      {children}
    </section>
  );
}

const tones: Record<string, string> = {
  PENDING: 'warning',
  RETRYING: 'danger',
  PAID: 'good',
  SUCCEEDED: 'good',
  ACTIVE: 'good',
  PUBLISHED: 'good',
  SCHEDULED: 'info',
  DEFAULT: 'info',
  SHIPPED: 'info',
  MATCHING: 'info',
  AGREES: 'good',
  DISAGREES: 'warning',
  FAILED: 'danger',
  REVERSED: 'danger',
  NEEDS_ATTENTION: 'danger',
};

export function Badge({ status }: { status: string }) {
  return <span className={`badge ${tones[status] ?? ''}`}>{term('status', status)}</span>;
}

/** Labelled values. One that is null or false is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([label, value]) =>
        value === null || value === undefined || value === false ? null : (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ),
      )}
    </dl>
  );
}

/** Something with small lines below it. Whatever is not a text is left out. */
export function Remarks({ on, remarks }: { on: ReactNode; remarks: unknown[] }) {
  const lines = remarks.filter((remark) => remark && typeof remark === 'string');
  return (
    <>
      {on} {lines.length > 0 && <small className="below lines">{lines.join('\n')}</small>}
    </>
  );
}

/** Opens a page outside the console in a new tab, which is not told where it was opened from. */
export function OutsideLink({ label, href }: { label: string; href: string }) {
  return (
    <a className="button" href={href} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

interface ExportProps {
  file: string;
  saveAs?: string;
  label?: string;
  /** Empty ones are left out. */
  parameters?: Record<string, string>;
}

/** A link cannot carry a signature, so this fetches the file and hands it to the browser. */
export function ExportButton({ file, saveAs = file, label = t('Export CSV'), parameters = {} }: ExportProps) {
  const shop = useShop();
  const download = async () => {
    const given = Object.fromEntries(Object.entries(parameters).filter(([, value]) => value));
    const response = await shop.fetch(shop.url(`/exports/${file}`, given));
    if (!response.ok) throw new Failure((await readAnswer(response)).refusal ?? {});
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement('a'), { href, download: saveAs }).click();
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, 60_000);
  };
  return <ActionButton label={label} onAct={download} />;
}
