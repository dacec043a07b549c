import { useSearchParams } from 'react-router-dom';

export interface Query {
  page: number;
  text: (name: string) => string | undefined;
  /** The first of the options, unless the address names another. */
  choice: <Value extends string>(name: string, options: readonly [Value, ...Value[]]) => Value;
  /** Any change but of the page goes back to the first page. */
  set: (name: string, value: string | number | undefined) => void;
}

/** A list's page and filters, kept in the address so that Back and links work. */
export function useQuery(): Query {
  const [query, setQuery] = useSearchParams();
  return {
    page: Math.max(1, Math.floor(Number(query.get('page'))) || 1),
    text: (name) => query.get(name) || undefined,
    choice: (name, options) => options.find((option) => option === query.get(name)) ?? options[0],
    set(name, value) {
      const next = new URLSearchParams(query);
      next.delete('page');
      if (value) next.set(name, String(value));
      else next.delete(name);
      setQuery(next);
    },
  };
}
