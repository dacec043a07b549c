import { Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '#views/ui/Button.tsx';
import { TextField } from '#views/ui/Field.tsx';
import { valuesOf } from '#views/ui/form-values.ts';
import { useQuery } from './useQuery.ts';

/** Puts its term in the address, as `q`. */
export function SearchBox({ label }: { label: string }): ReactElement {
  const query = useQuery();
  const term = query.text('q');
  return (
    <form
      className="min-w-48 flex-1 sm:max-w-64"
      onSubmit={(event) => {
        event.preventDefault();
        query.set('q', valuesOf(event.currentTarget).q?.trim());
      }}
    >
      <TextField
        key={term}
        name="q"
        label={label}
        placeholder={label}
        hideLabel
        maxLength={100}
        defaultValue={term}
        trailing={<IconButton type="submit" size="sm" icon={Search} label={label} />}
      />
    </form>
  );
}
