import { type ReactNode, useEffect, useRef } from 'react';
import type { AnyVariables } from 'urql';

import { CloseButton, DialogButton } from '../kit/Dialog';
import { Failure } from '../kit/failure';
import { useOnce } from '../kit/query';
import { Await } from '../kit/states';
import type { Values } from '../kit/values';
import { t } from '../language';
import { type Send, SendForm, type Sends } from './senders';

interface EditProps<Data, Variables, Fields> extends Sends<Data, Variables> {
  label?: string;
  title: string;
  /** Asks the server for the fields as they are now. */
  load: () => Promise<Fields>;
  /** Reads them from the form, whose controls have their names. */
  read: (form: Values) => NoInfer<Fields>;
  variables: (changes: Partial<NoInfer<Fields>>, current: NoInfer<Fields>) => NoInfer<Variables>;
  children: (start: NoInfer<Fields>) => ReactNode;
}

/** Changes something that a colleague may be changing too. It starts from fresh data, and sends only what was changed. */
export function EditButton<Data, Variables extends AnyVariables, Fields extends object>(
  props: EditProps<Data, Variables, Fields>,
) {
  return (
    <DialogButton label={props.label ?? t('Edit')} title={props.title}>
      {(finish) => <EditForm {...props} finish={finish} />}
    </DialogButton>
  );
}

const differ = (a: unknown, b: unknown) => JSON.stringify(a ?? null) !== JSON.stringify(b ?? null);

function EditForm<Data, Variables extends AnyVariables, Fields extends object>(
  props: EditProps<Data, Variables, Fields> & { finish: () => void },
) {
  const { mutation, title, load, read, variables, children, finish } = props;
  const start = useOnce(load);
  /** The colleagues' values that the person has been told of. */
  const told = useRef<Partial<Fields>>({});

  const save = async (form: Values, send: Send<Data, Variables>) => {
    const [typed, current, seen] = [read(form), await load(), { ...start.data, ...told.current }];
    const changes: Partial<Fields> = {};
    for (const name of Object.keys(typed) as (keyof Fields & string)[]) {
      if (!differ(typed[name], seen[name]) || !differ(typed[name], current[name])) continue;
      if (differ(current[name], seen[name])) {
        told.current[name] = current[name];
        throw new Failure({ field: name, theirs: { value: current[name] } });
      }
      changes[name] = typed[name];
    }
    if (Object.keys(changes).length > 0) await send(variables(changes, current));
  };

  const content = useRef<HTMLDivElement>(null);
  useEffect(() => content.current?.querySelector<HTMLElement>('input, select, textarea')?.focus(), [start.data]);
  return (
    <div ref={content} className="stack">
      <Await query={start}>
        {(fields) => (
          <SendForm {...{ mutation, title }} submit={t('Save')} onSubmit={save} onEnd={finish} onCancel={finish}>
            {children(fields)}
          </SendForm>
        )}
      </Await>
      {!start.data && <CloseButton onClose={finish} />}
    </div>
  );
}
