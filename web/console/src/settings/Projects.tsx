import { Link } from 'react-router';

import { graphql } from '../gql';
import { useData, usePaging } from '../kit/data';
import { ActionButton, DialogButton } from '../kit/Dialog';
import { Field } from '../kit/Form';
import { useMutate } from '../kit/mutate';
import { Badge, Card } from '../kit/parts';
import { Await } from '../kit/states';
import { byID, Pager, Table } from '../kit/Table';

const projectsQuery = graphql(`
  query Projects($after: String) {
    projects(after: $after) {
      nodes {
        id
        name
        archived
      }
      pageInfo {
        hasNextPage
        endCursor
      }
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
  const mutate = useMutate();
  const paging = usePaging();
  return (
    <Card
      title="Projects"
      actions={
        <DialogButton
          label="New project"
          submit="Save"
          look="primary"
          onSubmit={(form) => mutate(create, { name: form.text('name') })}
        >
          <Field label="Name" name="name" autoComplete="off" required />
        </DialogButton>
      }
    >
      <Await query={useData(projectsQuery, { after: paging.after })}>
        {({ projects }) => (
          <>
            <Table
              rows={projects.nodes}
              rowKey={byID}
              empty="There are no projects yet. A project groups orders, such as those of a campaign or a branch."
              columns={[
                { title: 'Name', cell: ({ id, name }) => <Link to={`/orders?projectId=${id}`}>{name}</Link> },
                { title: 'Status', cell: ({ archived }) => <Badge status={archived ? 'ARCHIVED' : 'ACTIVE'} /> },
                {
                  title: 'Actions',
                  kind: 'buttons',
                  cell: ({ id, name, archived }) => (
                    <>
                      <DialogButton
                        label="Rename"
                        submit="Save"
                        onSubmit={(form) => mutate(rename, { id, name: form.text('name') })}
                      >
                        <Field label="Name" name="name" defaultValue={name} required />
                      </DialogButton>
                      <ActionButton
                        label={archived ? 'Restore' : 'Archive'}
                        onAct={() => mutate(archive, { id, archived: !archived })}
                      />
                    </>
                  ),
                },
              ]}
            />
            <Pager paging={paging} pageInfo={projects.pageInfo} />
          </>
        )}
      </Await>
    </Card>
  );
}
