import { graphql } from '../gql';
import type { ProjectChoicesQuery } from '../gql/graphql';
import { Select } from '../kit/fields';
import { useOnce } from '../kit/query';
import { locale, t } from '../language';
import { useShop } from '../session/shop';

const projectsQuery = graphql(`
  query ProjectChoices($after: String) {
    projects(first: 100, after: $after) {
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

interface ProjectSelectProps {
  none: string;
  value: string;
  onValue: (id: string) => void;
}

/** Offers the projects that are open, and the one that is chosen. It shows nothing in a shop that has none. */
export function ProjectSelect({ none, value, onValue }: ProjectSelectProps) {
  const { ask } = useShop();
  const loadFrom = async (after?: string | null): Promise<ProjectChoicesQuery['projects']['nodes']> => {
    const { nodes, pageInfo } = (await ask(projectsQuery, { after })).projects;
    return pageInfo.hasNextPage ? [...nodes, ...(await loadFrom(pageInfo.endCursor))] : nodes;
  };
  const projects = (useOnce(loadFrom).data ?? []).filter(({ id, archived }) => !archived || id === value);
  if (projects.length === 0) return null;
  projects.sort((a, b) => a.name.localeCompare(b.name, locale, { numeric: true }));
  return (
    <Select
      label={t('Project')}
      name="projectId"
      options={[['', none], ...projects.map(({ id, name }) => [id, name] as const)]}
      value={value}
      onChange={({ target }) => onValue(target.value)}
    />
  );
}
