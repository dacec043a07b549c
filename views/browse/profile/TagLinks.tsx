import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { searchPathOf } from '#protocol/browse/rules.ts';
import { useApp } from '../../shell/useApp.ts';
import { pathFor } from '../place.ts';

/** List items. A tag without a page of its own leads to a search. */
export function TagLinks({ tags }: { tags: string[] }): ReactElement {
  const { approvedTagSlugs } = useApp().config();
  return (
    <>
      {tags.map((tag) => (
        <li key={tag}>
          <Link
            to={approvedTagSlugs.includes(tag) ? pathFor('all', `/tag/${tag}`) : searchPathOf(tag)}
            className="block rounded-full bg-soft px-2.5 py-1 text-xs font-medium transition hover:bg-line"
          >
            #{tag}
          </Link>
        </li>
      ))}
    </>
  );
}
