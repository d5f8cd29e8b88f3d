import { Link } from 'react-router';

import { EditButton } from '../attempts/EditButton';
import { FormButton, SendButton } from '../attempts/senders';
import { graphql } from '../gql';
import { useSetFilters } from '../kit/address';
import { found } from '../kit/failure';
import { Field } from '../kit/fields';
import { PagedTable } from '../kit/PagedTable';
import { Badge, Card } from '../kit/parts';
import { byID } from '../kit/Table';
import { t } from '../language';
import { useShop } from '../session/shop';

const projectsQuery = graphql(`
  query Projects($first: Int, $after: String, $last: Int, $before: String) {
    projects(first: $first, after: $after, last: $last, before: $before) {
      nodes {
        id
        name
        archived
      }
      pageInfo {
        ...Ends
      }
    }
  }
`);
const nameQuery = graphql(`
  query ProjectName($id: ID!) {
    project(id: $id) {
      name
    }
  }
`);
const create = graphql(`
  mutation ProjectCreate($name: String!) {
    projectCreate(name: $name) {
      id
    }
  }
`);
const rename = graphql(`
  mutation ProjectRename($id: ID!, $name: String!) {
    projectRename(id: $id, name: $name) {
      id
    }
  }
`);
const archive = graphql(`
  mutation ProjectArchive($id: ID!, $archived: Boolean!) {
    projectArchive(id: $id, archived: $archived) {
      id
    }
  }
`);

export function Projects() {
  const { ask } = useShop();
  const setFilters = useSetFilters();
  return (
    <Card
      title={t('Projects')}
      actions={
        <FormButton
          label={t('New project')}
          submit={t('Save')}
          look="primary"
          mutation={create}
          // The first page is where the new one will be.
          onSubmit={(form, send) => send({ name: form.text('name') }).then(() => setFilters({}))}
        >
          <Field label={t('Name')} name="name" required />
        </FormButton>
      }
    >
      <PagedTable
        query={projectsQuery}
        variables={{}}
        list={({ projects }) => projects}
        reversed
        rowKey={byID}
        empty={t('There are no projects yet. A project groups orders, such as those of a campaign or a branch.')}
        columns={[
          { title: t('Name'), cell: ({ id, name }) => <Link to={`/orders?projectId=${id}`}>{name}</Link> },
          { title: t('Status'), cell: ({ archived }) => <Badge status={archived ? 'ARCHIVED' : 'ACTIVE'} /> },
          {
            title: t('Actions'),
            kind: 'buttons',
            cell: ({ id, archived }) => (
              <>
                <EditButton
                  label={t('Rename')}
                  title={t('Rename')}
                  load={async () => found((await ask(nameQuery, { id })).project)}
                  read={(form) => ({ name: form.text('name') })}
                  mutation={rename}
                  variables={(changes, current) => ({ id, name: changes.name ?? current.name })}
                >
                  {({ name }) => <Field label={t('Name')} name="name" defaultValue={name} required />}
                </EditButton>
                <SendButton
                  label={archived ? t('Restore') : t('Archive')}
                  mutation={archive}
                  variables={{ id, archived: !archived }}
                />
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}
