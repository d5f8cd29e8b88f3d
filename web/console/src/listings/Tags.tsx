import { Link } from 'react-router';

/** Each leads to the listings that have it. */
export function Tags({ tags }: { tags: string[] }) {
  return tags.map((tag, place) => (
    <span key={tag}>
      {place > 0 && ', '}
      <Link to={`/listings?tag=${encodeURIComponent(tag)}`}>{tag}</Link>
    </span>
  ));
}
