import type { ComponentProps } from 'react';

import { graphql } from '../gql';
import { useData } from '../kit/data';
import { Select } from '../kit/Form';

const projectsQuery = graphql(`
  query OpenProjects {
    projects(last: 100, archived: false) {
      nodes {
        id
        name
      }
    }
  }
`);

/** Shows nothing in a shop that has no projects. */
export function ProjectSelect({ none, ...select }: { none: string } & ComponentProps<'select'>) {
  const projects = useData(projectsQuery, {}).data?.projects.nodes;
  if (!projects?.length) return null;
  return (
    <Select label="Project" name="projectId" {...select}>
      <option value="">{none}</option>
      {projects.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}
