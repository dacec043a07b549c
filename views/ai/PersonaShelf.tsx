import type { ReactNode } from 'react';
import { loadPersonas } from '#actors/ai/calls.ts';
import { useResource } from '../shell/useResource.ts';
import { PersonaGrid } from './PersonaGrid.tsx';

/** The most popular personas, for another page. It draws nothing if they cannot be had. */
export default function PersonaShelf(): ReactNode {
  const { data } = useResource(loadPersonas, {
    params: { url: 'all' },
    query: { sort: 'popular' },
  });
  return (
    data && (
      <div className="mb-6">
        <PersonaGrid personas={data.userList} />
      </div>
    )
  );
}
