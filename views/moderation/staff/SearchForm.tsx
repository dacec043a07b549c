import { Search } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { Button } from '../../ui/Button.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { t } from './texts.ts';

/** A search and its page live in the address, so that Back returns to them. */
export function useSearch(): {
  query: Record<string, string>;
  page: number;
  setPage: (page: number) => void;
} {
  const [search, setSearch] = useSearchParams();
  const query = Object.fromEntries(search);
  return {
    query,
    page: Number(query.page) || 1,
    setPage: (page) => setSearch({ ...query, page: String(page) }),
  };
}

/** Puts its named fields into the address. */
export function SearchForm({ children }: { children: ReactNode }): ReactElement {
  const [, setSearch] = useSearchParams();
  return (
    <form
      role="search"
      className="grid items-end gap-2 sm:grid-cols-[1fr_14rem_auto]"
      onSubmit={(event) => {
        event.preventDefault();
        setSearch(valuesOf(event.currentTarget));
      }}
    >
      {children}
      <Button type="submit" variant="secondary" icon={Search} className="h-11!">
        {t('search')}
      </Button>
    </form>
  );
}
