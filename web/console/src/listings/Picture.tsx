import type { Image } from '../gql/graphql';

/** An upload comes in its smallest size. Another host is not told which page shows its picture. */
export function Picture({ image: { url, alt }, small }: { image: Pick<Image, 'url' | 'alt'>; small?: boolean }) {
  return (
    <img
      className={small ? 'picture small' : 'picture'}
      src={url.startsWith('/') ? `${url}?width=320` : url}
      // A small one stands beside the words that name it.
      alt={small ? '' : (alt ?? '')}
      loading="lazy"
      referrerPolicy="no-referrer"
    />
  );
}
