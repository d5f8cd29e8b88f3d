import { ActionButton } from '../kit/Dialog';
import { Failure, readAnswer } from '../kit/failure';
import { useShop } from '../session/shop';

/** Prints a page from an unseen frame that runs no script. The frame stays, because print() may return before it is done. */
async function print(html: string, title: string): Promise<void> {
  // The frame inherits the console's policy, which refuses a style element but not a sheet that a script has made.
  const [element = '', css = ''] = /<style[^>]*>(.*?)<\/style>/s.exec(html) ?? [];
  const frame = Object.assign(document.createElement('iframe'), {
    title,
    className: 'paper',
    srcdoc: html.replace(element, ''),
  });
  frame.sandbox.add('allow-same-origin', 'allow-modals');
  document.querySelector('iframe.paper')?.remove();
  await new Promise((loaded) => {
    frame.addEventListener('load', loaded);
    document.body.append(frame);
  });
  const paper = frame.contentWindow as typeof window;
  const sheet = new paper.CSSStyleSheet();
  sheet.replaceSync(css);
  paper.document.adoptedStyleSheets = [sheet];
  paper.print();
}

interface PrintProps {
  label: string;
  file: 'invoice.html' | 'packing-slip.html';
  parameters: Record<string, string>;
}

export function PrintButton({ label, file, parameters }: PrintProps) {
  const { fetch, url } = useShop();
  const fetchAndPrint = async () => {
    const response = await fetch(url(`/exports/${file}`, parameters));
    if (!response.ok) throw new Failure((await readAnswer(response)).refusal ?? {});
    await print(await response.text(), label);
  };
  return <ActionButton label={label} onAct={fetchAndPrint} />;
}
