import { t } from '../language';
import { SendButton, type Sends } from './senders';

interface ArchiveProps<Data> extends Sends<Data, { id: string; input: { archived?: boolean | null } }> {
  thing: { id: string; archived: boolean };
}

/** Archives or restores something whose update takes `archived`. */
export function ArchiveButton<Data>({ thing: { id, archived }, mutation }: ArchiveProps<Data>) {
  return (
    <SendButton
      label={archived ? t('Restore') : t('Archive')}
      mutation={mutation}
      variables={{ id, input: { archived: !archived } }}
    />
  );
}
